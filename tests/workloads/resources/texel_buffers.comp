#version 450
layout(local_size_x = 1) in;
layout(binding = 0) uniform samplerBuffer pairs;
layout(binding = 1, r32i) writeonly uniform iimageBuffer products;

void main() {
    const int index = int(gl_GlobalInvocationID.x);
    const vec2 pair = texelFetch(pairs, index).rg;
    imageStore(products, index, ivec4(-pair.x * pair.y));
}
