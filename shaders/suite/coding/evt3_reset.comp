#version 450
// Puts the decoder back in its initial state, so that every run gives the same records.

layout(local_size_x = 1) in;

#include "evt3_state.glsl"

layout(binding = 0) readonly buffer InitialState {
    State initialState;
};
layout(binding = 1) writeonly buffer CurrentState {
    State state;
};

void main() {
    state = initialState;
}
