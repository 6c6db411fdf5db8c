#version 450
// Does nothing, so its time is what any dispatch costs.

layout(local_size_x = 1) in;

void main() {}
