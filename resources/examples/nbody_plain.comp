#version 450
// One step of an all-pairs gravity simulation, straight from memory.

layout(local_size_x = 64) in;

#include "nbody.glsl"

void main() {
    const uint index = gl_GlobalInvocationID.x;
    if (index >= bodies.length()) {
        return;
    }
    vec3 acceleration = vec3(0);
    for (uint other = 0; other < bodies.length(); ++other) {
        acceleration += pull(bodies[index].position, vec4(bodies[other].position, bodies[other].mass));
    }
    advance(index, acceleration);
}
