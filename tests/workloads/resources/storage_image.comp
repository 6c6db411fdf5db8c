#version 450
// Mirrors an image, of whatever format and shape the macros say.
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, FORMAT) readonly uniform IMAGE src;
layout(binding = 1, FORMAT) writeonly uniform IMAGE dst;

void main() {
    const COORDINATE texel = COORDINATE(gl_GlobalInvocationID);
    COORDINATE mirrored = texel;
    mirrored.x = imageSize(src).x - 1 - texel.x;
    if (all(lessThan(texel, imageSize(dst)))) {
        imageStore(dst, texel, imageLoad(src, mirrored));
    }
}
