#version 450
// Reports the settings that it was really built with.
#extension GL_KHR_shader_subgroup_basic : require
#define UNROLL 1
layout(local_size_x = 8, local_size_y = 2) in;
layout(constant_id = 7) const uint BY_NAME = 1;
layout(constant_id = 9) const uint BY_ID = 1;
layout(push_constant) uniform Pushed { uint first, pushed; };
layout(binding = 0) writeonly buffer Out { uint results[8]; };

shared uint arrived[gl_WorkGroupSize.x * gl_WorkGroupSize.y];

void main() {
    arrived[gl_LocalInvocationIndex] = 1;
    barrier();
    if (gl_GlobalInvocationID == uvec3(0)) {
        uint invocations = 0;
        for (uint index = 0; index < arrived.length(); ++index) {
            invocations += arrived[index];
        }
        results = uint[](invocations, gl_NumWorkGroups.x, UNROLL, BY_NAME, BY_ID, pushed, OUTSIDE, gl_SubgroupSize);
    }
}
