#pragma once

#include "check/output.h"
#include "check/rule.h"

namespace vkdyno {

/// Compares the sum of what was written in each field, and in each place of `period` elements. The outputs
/// may differ in length. Nothing if all pass, else a sentence on the first that does not.
std::optional<std::string> differenceInSums(const Output& got, const Output& expected, const Rule& rule,
                                            std::size_t period = 1);

} // namespace vkdyno
