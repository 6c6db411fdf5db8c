#version 450
// Every configuration gives the same result. The time grows with EFFORT, and a hundredfold unless FIT is the size.
layout(local_size_x = 64) in;
layout(constant_id = 5) const uint FIT = 1;
layout(binding = 0) writeonly buffer Out { float results[]; };
layout(push_constant) uniform Pushed { uint size; float half_; };

void main() {
    float value = 1 + gl_LocalInvocationID.x;
    for (uint step = 0; step < 64 * EFFORT * (FIT == size ? 1 : 100); ++step) {
        value = value * half_ + 1;
    }
    results[gl_GlobalInvocationID.x] = value;
}
