// Complex numbers as (re, im).

vec2 times(vec2 left, vec2 right) {
    return left.x * right + left.y * vec2(-right.y, right.x);
}

vec2 conjugate(vec2 value) {
    return vec2(value.x, -value.y);
}
