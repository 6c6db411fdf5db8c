#include "../measure/random.glsl"

// A cycle through all the slots of a buffer in random order. Each slot holds the word index of the next
// pointer.

layout(local_size_x_id = 0) in;

layout(binding = 0) buffer Chain {
    uint chain[];
};
// Sizes are in words.
layout(push_constant) uniform Layout {
    uint slots;
    uint slotWords;
    // A slot's pointer is in a random one of its pieces.
    uint pieceWords;
    // Unless it is 0, the pointer leads to a second one that far on, which leads to the next slot.
    uint offsetWords;
    uint hops;
};

// A permutation: it shuffles the next power of two, and again until it lands on a slot.
uint slotOf(uint rank) {
    const uint bits = findMSB(slots - 1) + 1;
    const uint mask = (1u << bits) - 1;
    const uint shift = (bits + 1) / 2;
    do {
        rank = (rank * 0x9e3779b1u + 0x7f4a7c15u) & mask;
        rank = ((rank ^ (rank >> shift)) * 0x85ebca77u + 1) & mask;
        rank = ((rank ^ (rank >> shift)) * 0xc2b2ae3du) & mask;
        rank ^= rank >> shift;
    } while (rank >= slots);
    return rank;
}

// Where the pointer that is visited in that place is.
uint addressOf(uint rank) {
    const uint slot = slotOf(rank);
    return slot * slotWords + (scrambled(slot) & (slotWords - pieceWords));
}
