#version 450
// Eight independent chains of multiply-adds an invocation, and one store: its time follows the shader clock
// alone.

layout(local_size_x = 256) in;
layout(constant_id = 0) const uint STEPS = 512;

layout(binding = 0) writeonly buffer Results {
    float results[];
};
layout(push_constant) uniform Chain {
    float factor;
};

void main() {
    vec4 first = vec4(1, 2, 3, 4) + float(gl_GlobalInvocationID.x % 64);
    vec4 second = first + 4;
    for (uint step = 0; step < STEPS; ++step) {
        first = fma(first, vec4(factor), vec4(0.5));
        second = fma(second, vec4(factor), vec4(0.5));
    }
    results[gl_GlobalInvocationID.x] = dot(first + second, vec4(1));
}
