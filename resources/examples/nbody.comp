#version 450
// One step of an all-pairs gravity simulation, one body an invocation. A workgroup takes the other bodies a
// tile at a time through shared memory, so each is read from memory once a group and not once a body.

#define TILE 64

layout(local_size_x = TILE) in;

#include "nbody.glsl"

shared vec4 tile[TILE];

void main() {
    const uint count = bodies.length();
    const vec3 position = bodies[min(gl_GlobalInvocationID.x, count - 1)].position;
    vec3 acceleration = vec3(0);
    for (uint first = 0; first < count; first += TILE) {
        const uint other = first + gl_LocalInvocationID.x;
        tile[gl_LocalInvocationID.x] =
            other < count ? vec4(bodies[other].position, bodies[other].mass) : vec4(0);
        barrier();
        for (uint index = 0; index < TILE; ++index) {
            acceleration += pull(position, tile[index]);
        }
        barrier();
    }
    if (gl_GlobalInvocationID.x < count) {
        advance(gl_GlobalInvocationID.x, acceleration);
    }
}
