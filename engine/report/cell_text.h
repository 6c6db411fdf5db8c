#pragma once

#include "core/record.h"
#include "core/units.h"

namespace vkdyno {

/// For programs: a point in every locale, figures to 9 digits, and nothing for what is unavailable.
std::string exactText(const Cell& cell);

/// For people: figures to about four digits (milliseconds and ratios to three decimals), "~" before a
/// modelled one and "-" for an unavailable one.
std::string readableText(const Cell& cell);

bool isModelled(const Cell& cell);

} // namespace vkdyno
