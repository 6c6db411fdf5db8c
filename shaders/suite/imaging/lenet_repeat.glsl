// REPEAT(count, body(turn)) is a loop that is unrolled on a GPU. A software device would be slow to compile
// it so.

#extension GL_EXT_control_flow_attributes : require

layout(constant_id = 1) const bool UNROLLED = true;

#define REPEAT(count, statement)                                                                             \
    if (UNROLLED) {                                                                                          \
        [[unroll]] for (uint turn = 0; turn < (count); ++turn) {                                             \
            statement;                                                                                       \
        }                                                                                                    \
    } else {                                                                                                 \
        [[dont_unroll]] for (uint turn = 0; turn < (count); ++turn) {                                        \
            statement;                                                                                       \
        }                                                                                                    \
    }
