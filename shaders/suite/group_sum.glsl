// A tree sum over a workgroup whose size is a power of two. The total is right in invocation 0.

shared float groupSumTree[gl_WorkGroupSize.x];

float groupSum(float own) {
    const uint lane = gl_LocalInvocationID.x;
    groupSumTree[lane] = own;
    for (uint width = gl_WorkGroupSize.x / 2; width > 0; width /= 2) {
        barrier();
        if (lane < width) {
            groupSumTree[lane] += groupSumTree[lane + width];
        }
    }
    return lane == 0 ? groupSumTree[0] : 0;
}
