#pragma once

float sigmoid(float logit) {
    return 1 / (1 + exp(-logit));
}

// The slope of the cross-entropy at a logit: sigmoid(logit) - label, in a form that does not cancel when the
// prediction is good.
float lossSlope(float logit, float label) {
    const float unlikelier = sigmoid(-abs(logit));
    return logit > 0 ? (1 - label) - unlikelier : unlikelier - label;
}
