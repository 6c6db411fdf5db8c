#version 450
// No extension line, an include from each kind of folder, and a macro that only the workload gives.
#include "beside.glsl"
#include <far.glsl>
#include "beside.glsl"
#ifdef NEVER
#include "missing.glsl"
#endif
#define OFFSET 1

layout(local_size_x = 4) in;
layout(binding = 0) writeonly buffer Out { float results[]; };

void main() {
    results[gl_GlobalInvocationID.x] = twice(plusHalf(gl_GlobalInvocationID.x)) * FACTOR + OFFSET;
}
