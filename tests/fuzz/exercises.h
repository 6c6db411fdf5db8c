#pragma once

#include <string>

/// What the fuzzers do with their bytes. Each returns the error that refused them, if one did. Any other
/// exception is a fault, as is a crash.
namespace vkdyno::test {

std::string exerciseNpy(std::string_view bytes);
std::string exerciseSpirv(std::string_view bytes);

} // namespace vkdyno::test
