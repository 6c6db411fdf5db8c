#pragma once

#include "core/record.h"

namespace vkdyno {

/// For programs: a point in every locale, figures to 9 digits, and nothing for what is unavailable.
std::string exactText(const Cell& cell);

/// For people: figures to about four digits (milliseconds and ratios to three decimals), "~" before a
/// modelled one and "-" for an unavailable one.
std::string readableText(const Cell& cell);

/// A time in the unit that suits it, such as "93.2 us" or "1.204 ms".
std::string readableTime(double microseconds);

bool isModelled(const Cell& cell);

} // namespace vkdyno
