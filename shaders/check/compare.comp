#version 450
// Says whether any word of `got` might be further from `wanted` than its bound. With a single bound of 0,
// only the same bits pass. Each invocation takes words a whole grid apart.

layout(local_size_x = 128) in;

layout(binding = 0) readonly buffer Got {
    uint got[];
};
layout(binding = 1) readonly buffer Wanted {
    uint wanted[];
};
layout(binding = 2) buffer Doubt {
    uint doubt;
};
layout(binding = 3) readonly buffer Bounds {
    float bounds[];
};

// The host judges in doubles, and the device may round and flush. Whatever is close to the bound is left to
// it.
const float surelyInside = 0.9999;
const float smallestBound = 1e-30;

bool isModerate(uint bits) {
    const uint exponent = bitfieldExtract(bits, 23, 8);
    return exponent < 127 + 60;
}

bool surelyPasses(uint ours, uint theirs, float bound) {
    if (ours == theirs) {
        return true;
    }
    return isModerate(ours) && isModerate(theirs) && bound > smallestBound &&
           abs(uintBitsToFloat(ours) - uintBitsToFloat(theirs)) <= surelyInside * bound;
}

void main() {
    bool passes = true;
    for (uint index = gl_GlobalInvocationID.x; index < got.length();
         index += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        passes = surelyPasses(got[index], wanted[index], bounds[min(index, bounds.length() - 1)]) && passes;
    }
    if (!passes) {
        atomicOr(doubt, 1);
    }
}
