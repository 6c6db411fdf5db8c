#version 450
// The local size and WIDTH are two constants with one id.
layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint WIDTH = 32;
layout(binding = 0) writeonly buffer Out { uint results[3]; };

shared uint staged[gl_WorkGroupSize.x];

void main() {
    staged[gl_LocalInvocationID.x] = gl_LocalInvocationID.x + 1;
    barrier();
    if (gl_GlobalInvocationID.x == 0) {
        results = uint[](staged[gl_WorkGroupSize.x - 1], WIDTH, gl_NumWorkGroups.x);
    }
}
