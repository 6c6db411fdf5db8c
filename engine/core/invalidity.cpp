#include "core/invalidity.h"

#include "core/names.h"

#include <array>

namespace vkdyno {
namespace {

struct Invalidity {
    std::string_view name;
    Status status;
    const char* reason;
};

constexpr std::array<Invalidity, 6> invalidities{{
    {"correct", Status::Unchecked, ""},
    {"correctness", Status::Wrong, "its result was wrong"},
    {"constraints", Status::Skipped, "it breaks a constraint"},
    {"compile", Status::Failed, "it did not compile"},
    {"runtime", Status::Failed, "it did not run"},
    {"timeout", Status::Failed, "it ran out of time"},
}};

} // namespace

std::optional<Finding> findingOfInvalidity(std::string_view invalidity) {
    const Invalidity* found = findNamed(invalidities, invalidity);
    return found ? std::optional(Finding{found->status, found->reason}) : std::nullopt;
}

} // namespace vkdyno
