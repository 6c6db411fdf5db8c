// Makes the scans add up counts.

#include "subgroup.glsl"

#define Item uint
const uint NOTHING = 0;

uint join(uint earlier, uint later) {
    return earlier + later;
}

uint subgroupScan(uint own, out uint total) {
    const uint through = subgroupInclusiveAdd(own);
    total = fromLastLane(through);
    return through - own;
}
