#version 450
// Each invocation sums `terms` inputs, and stores the sum times 2^exponent in two outputs, or adds it to them.
// `reordered` sums backwards in four parts. `fault` spoils the outputs in one of the ways below.
#extension GL_EXT_shader_16bit_storage : require
#if HALF_SUMS
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#define Sum float16_t
#else
#define Sum float
#endif

layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Terms { float src[]; };
layout(binding = 1) buffer First { STORED first[]; };
layout(binding = 2) buffer Second { STORED second[]; };
layout(push_constant) uniform Settings { int exponent; uint terms; float weight; uint reordered; uint fault; };

const uint scaledOutput = 1;
const uint droppedGroup = 2;
const uint untouchedBuffer = 3;
const uint lostTerm = 4;
const uint scaledChange = 5;

void main() {
    if (fault == droppedGroup && gl_WorkGroupID.x + 1 == gl_NumWorkGroups.x) {
        return;
    }
    const uint index = gl_GlobalInvocationID.x;
    const uint count = fault == lostTerm ? terms - 1 : terms;
    Sum parts[4] = Sum[4](Sum(0), Sum(0), Sum(0), Sum(0));
    for (uint term = 0; term < count; ++term) {
        parts[reordered != 0 ? term % 4 : 0] += Sum(src[index * terms + (reordered != 0 ? count - 1 - term : term)]);
    }
    const float change = float((parts[0] + parts[1]) + (parts[2] + parts[3])) * weight * (fault == scaledChange ? 1.01 : 1);
    vec2 results = vec2(change, -change);
#if IN_PLACE
    results += vec2(float(first[index]), -float(second[index])) * exp2(float(-exponent));
    results.y = -results.y;
#endif
    results = results * (fault == scaledOutput ? 1.01 : 1) * exp2(float(exponent));
    first[index] = STORED(results.x);
    if (fault != untouchedBuffer) {
        second[index] = STORED(results.y);
    }
}
