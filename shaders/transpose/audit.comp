#version 450
// Works out every word of the output from the shape as the user gave it, with nothing of the planner's. A
// piece is an element, or a word of a longer one.

#include "pattern.glsl"

layout(local_size_x = 128) in;

layout(binding = 0) readonly buffer Destination {
    uint dst[];
};
layout(binding = 1) buffer Tally {
    uint wrongPieces;
    uint lastWrongPiece;
}
tally;

const uint mostAxes = 13;

layout(push_constant) uniform Permutation {
    uint pieces;
    uint pieceBits;
    // What lies past the last piece must still be this.
    uint poison;
    uint axes;
    // The output's axes from its fastest, and their strides in the input.
    uint extents[mostAxes];
    uint strides[mostAxes];
};

uint pieceOf(uint word, uint piece) {
    return bitfieldExtract(word, int(piece * pieceBits % 32), int(pieceBits));
}

uint expectedAt(uint piece) {
    uint source = 0;
    for (uint axis = 0; axis < axes; ++axis) {
        source += piece % extents[axis] * strides[axis];
        piece /= extents[axis];
    }
    return pieceOf(patternAt(source / (32 / pieceBits)), source);
}

void main() {
    const uint inWord = 32 / pieceBits;
    uint wrong = 0;
    uint last = 0;
    for (uint word = gl_GlobalInvocationID.x; word < dst.length();
         word += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        const uint got = dst[word];
        for (uint piece = word * inWord; piece < (word + 1) * inWord; ++piece) {
            if (pieceOf(got, piece) != (piece < pieces ? expectedAt(piece) : pieceOf(poison, piece))) {
                ++wrong;
                last = piece;
            }
        }
    }
    if (wrong > 0) {
        atomicAdd(tally.wrongPieces, wrong);
        atomicMax(tally.lastWrongPiece, last);
    }
}
