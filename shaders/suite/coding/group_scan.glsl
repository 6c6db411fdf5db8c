// A scan over a workgroup, doubling its reach in each step. The includer gives the type Item, an
// associative `Item join(Item earlier, Item later)` and its identity NOTHING.

shared Item groupScanItems[gl_WorkGroupSize.x];

// Returns the join of the items of all earlier invocations. Call it once in a shader.
Item groupScan(Item own, out Item total) {
    const uint lane = gl_LocalInvocationID.x;
    groupScanItems[lane] = own;
    barrier();
    for (uint reach = 1; reach < gl_WorkGroupSize.x; reach *= 2) {
        if (lane >= reach) {
            own = join(groupScanItems[lane - reach], own);
        }
        barrier();
        groupScanItems[lane] = own;
        barrier();
    }
    total = groupScanItems[gl_WorkGroupSize.x - 1];
    return lane > 0 ? groupScanItems[lane - 1] : NOTHING;
}
