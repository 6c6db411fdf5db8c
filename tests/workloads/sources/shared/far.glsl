#include "half.glsl"
float plusHalf(float x) {
    return x + HALF;
}
