// The program that owns this shader puts its own lines first, #version among them.
KERNEL
layout(binding = 0) writeonly buffer Out { float results[]; };

void main() {
    results[gl_GlobalInvocationID.x] = -1;
}

void cubes() {
    const int64_t x = gl_GlobalInvocationID.x;
    results[gl_GlobalInvocationID.x] = float(x * x * x);
}
