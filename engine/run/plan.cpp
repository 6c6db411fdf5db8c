#include "run/plan.h"

namespace vkdyno {

Bytes DataPlan::startingBytes() const {
    return contents ? shape.pack(*contents, where, source) : generateFill(shape, fills, name);
}

} // namespace vkdyno
