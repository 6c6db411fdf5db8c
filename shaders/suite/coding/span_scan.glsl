// One workgroup's exclusive scan of a span of a buffer. Each invocation joins a share of consecutive
// items, the workgroup scans the shares, and each invocation goes over its share again. The includer
// gives what group_scan.glsl needs, and the type Stored with its conversions stored() and loaded().

#include "group_scan.glsl"

layout(binding = 0) readonly buffer Items {
    Stored items[];
};
layout(binding = 1) writeonly buffer Prefixes {
    Stored prefixes[];
};

// Every prefix begins with `start`, and so does the total that is returned.
Item scanSpan(uint first, uint count, Item start) {
    const uint share = (count + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
    const uint ownFirst = first + placeInGroup() * share;
    const uint ownEnd = min(ownFirst + share, first + count);
    Item own = NOTHING;
    for (uint index = ownFirst; index < ownEnd; ++index) {
        own = join(own, loaded(items[index]));
    }
    Item total;
    Item prefix = join(start, groupScan(own, total));
    for (uint index = ownFirst; index < ownEnd; ++index) {
        prefixes[index] = stored(prefix);
        prefix = join(prefix, loaded(items[index]));
    }
    return join(start, total);
}
