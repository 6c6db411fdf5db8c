#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
// Every FAULT that is not named here copies the values.
// 1 to 5 are for the fault layer, which looks for the marker: the compiler crashes, the compiler hangs, the device is
// lost, the dispatch never ends, and the compiler runs out of device memory.
// On lavapipe, 6 really crashes the process, 7 really runs for minutes, and 8 reaches far outside its buffers.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { uint values[]; };
layout(binding = 1) writeonly buffer Out { uint results[]; };
layout(buffer_reference) buffer Nowhere { uint word; };

void main() {
    const uint index = gl_GlobalInvocationID.x % 256;
    uint value = values[index];
#if FAULT >= 1 && FAULT <= 5
    value = value == 0xFA017000u + FAULT ? 0 : value;
#elif FAULT == 6
    Nowhere(uint64_t(16 + 4 * value)).word = value;
#elif FAULT == 7
    while (value < 1000) {
        value = values[(value + 1) % 256];
    }
#elif FAULT == 8
    value += values[index + 100000000];
    results[index + 900000000] = value;
    results[-1 - int(index)] = value;
#endif
    results[index] = value;
}
