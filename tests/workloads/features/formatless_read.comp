#version 450
#extension GL_EXT_shader_image_load_formatted : require
layout(local_size_x = 32) in;
layout(binding = 0) writeonly buffer Out { float results[32]; };
layout(binding = 1) readonly uniform image2D picture;

void main() {
    const uint index = gl_GlobalInvocationID.x;
    results[index] = imageLoad(picture, ivec2(index, 0)).r;
}
