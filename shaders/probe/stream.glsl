#include "../measure/random.glsl"

// Each workgroup has a tile of VECTORS vectors for each of its invocations. The second axis counts the
// passes.

#extension GL_EXT_control_flow_attributes : require

layout(local_size_x_id = 0) in;

layout(binding = 0) buffer Source {
    uvec4 src[];
};
// Where there is only reading, it gets the first vector of each tile.
layout(binding = 1) buffer Destination {
    uvec4 dst[];
};
layout(binding = 2) buffer Tally {
    uint faults;
    uint audited;
}
tally;

uint indexOf(uint vector) {
    return (gl_WorkGroupID.x * VECTORS + vector) * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
}

// Random, since memory may compress what is regular. The last word is a check on the other three.
uvec4 vectorAt(uint index) {
    const uvec3 words = uvec3(scrambled(3 * index + 1), scrambled(3 * index + 2), scrambled(3 * index + 3));
    return uvec4(words, ~(words.x ^ words.y ^ words.z));
}

bool isIntact(uvec4 vector) {
    return (vector.x ^ vector.y ^ vector.z ^ vector.w) == ~0u;
}
