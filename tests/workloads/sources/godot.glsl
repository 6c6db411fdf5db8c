#[compute]
#version 450

#VERSION_DEFINES

layout(local_size_x = 2) in;
layout(set = 0, binding = 0, std430) restrict buffer Numbers { float data[]; } results;

void main() {
    results.data[gl_GlobalInvocationID.x] *= 3.0;
}
