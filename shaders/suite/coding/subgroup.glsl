// A subgroup is taken to be four or more consecutive invocations of its workgroup.

#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require

const uint MIN_SUBGROUP_WIDTH = 4;

// A small workgroup may not fill its subgroup.
uint subgroupWidth() {
    return min(gl_SubgroupSize, gl_WorkGroupSize.x);
}

uint fromLastLane(uint value) {
    return subgroupShuffle(value, subgroupWidth() - 1);
}
