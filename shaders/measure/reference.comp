#version 450
// The clock guard's yardstick. Every invocation runs one chain of dependent multiply-adds and touches
// memory only at its end, so the time is a fixed number of shader clock cycles.

layout(local_size_x = 64) in;

layout(binding = 0) writeonly buffer Results {
    float results[];
};
// Given at run time, so that the compiler cannot work the chain out.
layout(push_constant) uniform Chain {
    float factor;
    float offset;
};

const int rounds = 512;
const int stepsInRound = 64;

void main() {
    float value = float(gl_GlobalInvocationID.x);
    for (int round = 0; round < rounds; ++round) {
        for (int step = 0; step < stepsInRound; ++step) {
            value = fma(value, factor, offset);
        }
    }
    results[gl_GlobalInvocationID.x] = value;
}
