// A scan over a workgroup, whose subgroups' totals meet in shared memory. The includer gives the type Item,
// an associative `Item join(Item earlier, Item later)`, its identity NOTHING, fromLane, and subgroupScan,
// which does for a subgroup what groupScan does.

shared Item subgroupTotals[gl_WorkGroupSize.x / MIN_SUBGROUP_SIZE];

// Returns the join of the items of all earlier invocations.
Item groupScan(Item own, out Item total) {
    const Item inSubgroup = subgroupScan(own, total);
    if (gl_SubgroupSize == gl_WorkGroupSize.x) {
        return inSubgroup;
    }
    // An earlier scan may still be reading the totals.
    barrier();
    if (subgroupElect()) {
        subgroupTotals[gl_SubgroupID] = total;
    }
    barrier();
    // Each subgroup scans the totals, as many at a time as it has lanes.
    Item before = NOTHING;
    total = NOTHING;
    [[dont_unroll]] for (uint first = 0; first < gl_NumSubgroups; first += gl_SubgroupSize) {
        const uint subgroup = first + gl_SubgroupInvocationID;
        Item these;
        const Item earlier =
            subgroupScan(subgroup < gl_NumSubgroups ? subgroupTotals[subgroup] : NOTHING, these);
        if (first <= gl_SubgroupID) {
            before = join(total, fromLane(earlier, gl_SubgroupID % gl_SubgroupSize));
        }
        total = join(total, these);
    }
    return join(before, inSubgroup);
}
