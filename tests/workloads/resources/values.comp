#version 450
// Values from every kind of place, in descriptor sets with a gap between them.
layout(local_size_x = 1) in;
layout(constant_id = 3) const float gain = 2;
layout(constant_id = 4) const bool negate = false;
layout(constant_id = 5) const int length = 2;

struct Light {
    vec3 colour;
    float power;
};

layout(set = 2, binding = 7) uniform Scene {
    mat2 turn;
    layout(row_major) mat2 turnByRows;
    float taps[3];
    Light sun;
    Light lamps[2];
    float neverRead;
} scene;
layout(push_constant) uniform Pushed { layout(offset = 16) ivec2 corner; } pushed;
layout(set = 0, binding = 1) writeonly buffer Out { float results[6]; };
layout(set = 0, binding = 2) writeonly buffer Sized { int sized[length * 2]; };
layout(set = 0, binding = 3) buffer Unused { float unused[]; };

void main() {
    results[0] = (scene.turn * vec2(1, 10)).x;
    results[1] = (scene.turnByRows * vec2(1, 10)).x;
    results[2] = scene.taps[2] - scene.taps[0];
    results[3] = scene.sun.colour.b * scene.sun.power + scene.lamps[1].colour.g * scene.lamps[0].power;
    results[4] = pushed.corner.y;
    results[5] = negate ? -gain : gain;
    for (int index = 0; index < length * 2; ++index) {
        sized[index] = index;
    }
}
