// Makes the scans add up counts.

#define Item uint
const uint NOTHING = 0;

uint join(uint earlier, uint later) {
    return earlier + later;
}
