// Complex numbers as (re, im).

// sum + left * right
vec2 addProduct(vec2 sum, vec2 left, vec2 right) {
    return fma(left.yy, vec2(-right.y, right.x), fma(left.xx, right, sum));
}

vec2 conjugate(vec2 value) {
    return vec2(value.x, -value.y);
}
