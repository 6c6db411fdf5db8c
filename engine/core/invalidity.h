#pragma once

#include "core/status.h"

#include <optional>

namespace vkdyno {

/// What a value of `invalidity` in T4 results means here; nothing if T4 has no such value.
std::optional<Finding> findingOfInvalidity(std::string_view invalidity);

} // namespace vkdyno
