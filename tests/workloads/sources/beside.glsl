#pragma once
float twice(float x) {
    return 2 * x;
}
