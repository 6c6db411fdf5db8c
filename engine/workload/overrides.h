#pragma once

#include "workload/workload.h"

namespace vkdyno {

/// One --set or --data argument.
struct Override {
    std::string name;
    std::string text;
    Location where;

    /// Splits "NAME=TEXT". `flag` is what errors point to.
    static Override parse(const std::string& argument, std::string_view flag);
};

/// Whether the file has a size, value, define or parameter of that name.
bool mentionsSetting(const Workload& workload, const std::string& name);

/// Changes that name wherever the file gives it, in the reference workload too. A name that the file does not
/// mention is kept for the shaders, which must then have it.
void applySetting(Workload& workload, const Override& setting);

/// Makes a file the starting contents of some data. A count or size that the workload gives must agree with
/// it.
void applyDataFile(Workload& workload, const Override& data);

} // namespace vkdyno
