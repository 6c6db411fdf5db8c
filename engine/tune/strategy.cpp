#include "tune/strategy.h"

#include "core/error.h"
#include "core/names.h"
#include "tune/bayes.h"
#include "tune/fixed_order.h"

namespace vkdyno {

void requireStrategy(const std::string& name) {
    if (const std::vector<std::string> known{"bayes", "exhaustive", "random"}; !contains(known, name)) {
        badInput({}, "unknown strategy '{}'; {}", name, suggest(name, known));
    }
}

std::unique_ptr<Strategy> makeStrategy(const std::string& name, const Space& space, std::uint64_t seed) {
    requireStrategy(name);
    if (name == "bayes") {
        return makeBayesStrategy(space, seed);
    }
    return std::make_unique<FixedOrder>(space, name == "exhaustive" ? std::nullopt : std::optional(seed));
}

} // namespace vkdyno
