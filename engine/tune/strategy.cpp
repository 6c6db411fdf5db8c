#include "tune/strategy.h"

#include "core/names.h"

#include <random>

namespace vkdyno {
namespace {

/// Goes through a list, whatever the results.
class FixedOrder : public Strategy {
public:
    explicit FixedOrder(std::vector<Configuration> order) : order_(std::move(order)) {}

    std::optional<Configuration> ask() override {
        return next_ < order_.size() ? std::optional(order_[next_++]) : std::nullopt;
    }
    void tell(const Trial& /*trial*/) override {}

private:
    std::vector<Configuration> order_;
    std::size_t next_ = 0;
};

} // namespace

std::unique_ptr<Strategy> makeStrategy(const std::string& name, const Space& space, std::uint64_t seed) {
    std::vector<Configuration> order = space.configurations;
    if (name == "random") {
        std::shuffle(order.begin() + 1, order.end(), std::mt19937_64(seed));
    } else if (name != "exhaustive") {
        badInput({}, "unknown strategy '{}'; {}", name, suggest(name, {"exhaustive", "random"}));
    }
    return std::make_unique<FixedOrder>(std::move(order));
}

} // namespace vkdyno
