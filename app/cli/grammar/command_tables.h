#pragma once

#include <string>
#include <vector>

namespace vkdyno::cli {

/// The tables that a command can record, so that --table can refuse the others before any work is done. For
/// export, those of every command.
std::vector<std::string> tablesOfCommand(const std::string& command);

} // namespace vkdyno::cli
