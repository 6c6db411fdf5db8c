#version 450
// MODE 0 and 1 are right. 2 is fast and wrong, 3 does not compile, and 4 does not fit.
layout(local_size_x = 16) in;
layout(binding = 0) readonly buffer In { float values[]; };
layout(binding = 1) writeonly buffer Out { float results[]; };
#if MODE == 3
#error this mode is not written yet
#endif
shared float scratch[MODE == 4 ? 1 << 20 : 16];

void main() {
    scratch[gl_LocalInvocationID.x] = values[gl_GlobalInvocationID.x];
    float sum = 0;
    for (int step = 0; step < (MODE == 2 ? 1 : 512); ++step) {
        sum += scratch[gl_LocalInvocationID.x];
    }
    results[gl_GlobalInvocationID.x] = sum;
}
