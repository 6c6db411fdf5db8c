// The decoder's state, as one batch of words hands it to the next.

struct State {
    uint started;
    uint wraps;
    uint high;
    uint low;
    uint y;
    uint camera;
    uint base;
    uint polarity;
};
