struct Pair {
    float first;
    float second;
};
