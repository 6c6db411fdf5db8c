#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Now { float now[]; };
layout(binding = 1) buffer Next { float next[]; };

void main() {
    const int index = int(gl_GlobalInvocationID.x);
    next[index] = (now[max(index - 1, 0)] + now[min(index + 1, now.length() - 1)]) / 2;
}
