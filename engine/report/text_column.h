#pragma once

#include "records/column.h"

#include <string>
#include <vector>

namespace vkdyno {

/// A column of a table, as it is printed.
struct TextColumn {
    /// The heading, then a text for each row.
    std::vector<std::string> lines;
    Role role = Role::Fact;
    std::size_t width = 3;
    bool numeric = false;
    bool modelled = false;
    bool blank = true;
};

} // namespace vkdyno
