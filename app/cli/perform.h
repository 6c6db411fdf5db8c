#pragma once

namespace vkdyno::cli {

/// Does what the arguments ask for, and returns the exit code.
int perform(int argc, const char* const* argv);

} // namespace vkdyno::cli
