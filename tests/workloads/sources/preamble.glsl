#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#define KERNEL layout(local_size_x = 4) in;
