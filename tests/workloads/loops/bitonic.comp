#version 450
layout(local_size_x = 16) in;
layout(binding = 0) buffer Keys { uint keys[]; };
layout(push_constant) uniform Pass { uint run; };
layout(binding = 1) uniform Step { uint gap; };

void main() {
    const uint low = gl_GlobalInvocationID.x;
    const uint high = low ^ gap;
    if (high > low && (keys[low] > keys[high]) == ((low & run) == 0)) {
        const uint moved = keys[low];
        keys[low] = keys[high];
        keys[high] = moved;
    }
}
