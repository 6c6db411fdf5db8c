#pragma once

#include "app/cli/grammar/grammar.h"

/// What the build writes from the command line's definition.
namespace vkdyno::reference {

/// What an option takes. Both are empty for a flag.
struct Value {
    /// Such as "FILE|ID".
    std::string type;
    std::vector<std::string> choices;

    static Value of(const CLI::Option& option);
};

/// Such as "-o" and "--output"; none for a positional argument.
std::vector<std::string> flagsOf(const CLI::Option& option);

/// A subsection of the man page for each command, in roff.
std::string manPageCommands(const CLI::App& app);

/// The entries of the array that completion.bash reads.
std::string completionTable(const CLI::App& app);

} // namespace vkdyno::reference
