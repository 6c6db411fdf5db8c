#version 450
layout(local_size_x = 1) in;
layout(binding = 0) writeonly buffer Arguments { uint arguments[4]; };

void main() {
    arguments = uint[](99, 3, 2, 1);
}
