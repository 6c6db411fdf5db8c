#pragma once

#include "report/text_column.h"

namespace vkdyno {

/// Takes columns out until a row fits in `width` characters: first those that are alike in every row, then
/// the last ones. The verdicts, the first time and all before it stay, and so does prose, which moves to the
/// end and may wrap. Returns the lines that tell of what was taken out.
std::string narrow(std::vector<TextColumn>& columns, std::size_t width);

} // namespace vkdyno
