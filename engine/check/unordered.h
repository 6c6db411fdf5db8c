#pragma once

#include "check/output.h"
#include "check/rule.h"

namespace vkdyno {

/// An output whose elements may come in any order.
struct UnorderedOutput {
    Output& got;
    const Output& expected;
    const Rule& rule;
};

/// Moves each element of `got` to the place of an expected one that it matches, and the others to the places
/// that are left. Several outputs of one length move together, as the columns of one list.
void alignWithExpected(const std::vector<UnorderedOutput>& outputs);

} // namespace vkdyno
