// Mixes every bit of a word into every other.
uint scrambled(uint word) {
    word = (word ^ (word >> 16)) * 0x9e3779b1u;
    word = (word ^ (word >> 15)) * 0x85ebca77u;
    return word ^ (word >> 13);
}
