#pragma once

#include "tune/evaluator.h"
#include "tune/space.h"

namespace vkdyno {

/// Decides what to try next. Every strategy begins with the space's first configuration, and repeats none.
class Strategy {
public:
    virtual ~Strategy() = default;

    /// Nothing when it has no more to try.
    virtual std::optional<Configuration> ask() = 0;
    virtual void tell(const Trial& trial) = 0;
};

/// Throws if there is no strategy of that name.
std::unique_ptr<Strategy> makeStrategy(const std::string& name, const Space& space, std::uint64_t seed);

} // namespace vkdyno
