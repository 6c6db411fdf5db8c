// What the two n-body shaders share: the data, the force and the step.

struct Body {
    vec3 position;
    float mass;
    vec3 velocity;
    uint id;
};

layout(binding = 0) readonly buffer Before {
    Body bodies[];
};
layout(binding = 1) writeonly buffer After {
    Body moved[];
};
layout(binding = 2) uniform Physics {
    float timeStep;
    float softening;
};

// `other` is a position and a mass.
vec3 pull(vec3 position, vec4 other) {
    const vec3 apart = other.xyz - position;
    const float inverse = inversesqrt(dot(apart, apart) + softening * softening);
    return apart * (other.w * inverse * inverse * inverse);
}

void advance(uint index, vec3 acceleration) {
    Body body = bodies[index];
    body.velocity += timeStep * acceleration;
    body.position += timeStep * body.velocity;
    moved[index] = body;
}
