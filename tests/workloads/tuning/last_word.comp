#version 450
// Only the last word is ever off. FAULT 1 is within the tolerance, 2 is just past it, 3 is NaN, 4 is never written,
// 5 is right, and 6 is off by one.
#define TYPE float
layout(local_size_x = 64) in;
layout(binding = 0) writeonly buffer Out { TYPE results[]; };

void main() {
    const uint index = gl_GlobalInvocationID.x;
    const bool isLast = index == results.length() - 1;
    const float errors[] = {0, 0.0099, 0.0101, uintBitsToFloat(0x7fc00000u), 0, 0, 1};
    if (index < results.length() && !(isLast && FAULT == 4)) {
        results[index] = TYPE(float(index % 7) + (isLast ? errors[FAULT] : 0));
    }
}
