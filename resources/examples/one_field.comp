#version 450
// Reads one float from each large struct. Memory moves whole sectors, so most of what it fetches is never
// used: the monitor calls that cache thrashing. An array of its own for the field would mend it.

layout(local_size_x = 256) in;

struct Particle {
    float mass;
    float others[31];
};

layout(binding = 0) readonly buffer Particles {
    Particle particles[];
};
layout(binding = 1) writeonly buffer Masses {
    float masses[];
};

void main() {
    const uint index = gl_GlobalInvocationID.x;
    if (index < masses.length()) {
        masses[index] = particles[index].mass;
    }
}
