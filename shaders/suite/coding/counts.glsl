// Makes the scans add up counts.

#include "subgroup.glsl"

#define Item uint
#define Stored uint
const uint NOTHING = 0;

uint stored(uint count) {
    return count;
}

uint loaded(uint count) {
    return count;
}

uint fromLane(uint own, uint lane) {
    return subgroupShuffle(own, lane);
}

uint join(uint earlier, uint later) {
    return earlier + later;
}

uint subgroupScan(uint own, out uint total) {
    const uint through = subgroupInclusiveAdd(own);
    total = fromLastLane(through);
    return through - own;
}
