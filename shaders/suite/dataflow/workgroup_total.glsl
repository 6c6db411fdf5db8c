// A sum over a workgroup: each subgroup adds up its own values, and then the first adds up the subgroups'.

#extension GL_KHR_shader_subgroup_arithmetic : require

// As many as there are subgroups, however small.
shared float subgroupTotals[gl_WorkGroupSize.x];

// Whether this is the one invocation whose workgroupTotal() is right.
bool holdsTheTotal() {
    return gl_SubgroupID == 0 && gl_SubgroupInvocationID == 0;
}

float workgroupTotal(float own) {
    const float subgroupTotal = subgroupAdd(own);
    if (subgroupElect()) {
        subgroupTotals[gl_SubgroupID] = subgroupTotal;
    }
    barrier();
    if (gl_SubgroupID != 0) {
        return 0;
    }
    float share = 0;
    for (uint index = gl_SubgroupInvocationID; index < gl_NumSubgroups; index += gl_SubgroupSize) {
        share += subgroupTotals[index];
    }
    return subgroupAdd(share);
}
