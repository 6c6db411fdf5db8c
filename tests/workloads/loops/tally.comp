#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Tally { uint tally; };

void main() {
    atomicAdd(tally, 1);
}
