#pragma once

#include "jobs/options.h"

namespace vkdyno {

/// The arguments with which vkdyno-cli does that job, from the command's name on. Defaults are left out.
std::vector<std::string> argumentsOf(const JobOptions& options);

/// The whole command, quoted for a POSIX shell.
std::string commandLineOf(const JobOptions& options);

} // namespace vkdyno
