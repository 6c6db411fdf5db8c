#version 450

#include "pattern.glsl"

layout(local_size_x = 128) in;

layout(binding = 0) writeonly buffer Source {
    uint src[];
};

void main() {
    for (uint word = gl_GlobalInvocationID.x; word < src.length();
         word += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        src[word] = patternAt(word);
    }
}
