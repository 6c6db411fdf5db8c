#pragma once

#include "core/record.h"

namespace vkdyno::ui {

/// A row of the probe table as people read it: its title, its value and range with units, its confidence.
Record readableFigure(const Row& probed);

} // namespace vkdyno::ui
