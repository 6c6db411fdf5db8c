#include "app/reference/reference.h"

namespace vkdyno::reference {
namespace {

std::string roff(std::string_view text) {
    // Keeps a point or an apostrophe at the start of a line from being a request.
    std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
    for (const char letter : text) {
        escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
    }
    return escaped;
}

std::string usageOf(const CLI::App& command) {
    std::string usage = fmt::format(R"(\fBvkdyno\-cli {}\fR [\fIOPTIONS\fR])", command.get_name());
    for (const CLI::Option* argument : command.get_options(&CLI::Option::get_positional)) {
        const std::string name =
            fmt::format(R"(\fI{}\fR{})", argument->get_name(), argument->get_expected_max() > 1 ? "..." : "");
        usage += argument->get_required() ? " " + name : " [" + name + "]";
    }
    return usage;
}

std::string paragraphOf(const CLI::Option& option) {
    const Value value = Value::of(option);
    std::string term = fmt::format(R"(\fI{}\fR)", option.get_name());
    if (option.nonpositional()) {
        term = fmt::format(R"(\fB{}\fR)", roff(fmt::format("{}", fmt::join(flagsOf(option), ", "))));
        term += value.type.empty() ? "" : fmt::format(R"( \fI{}\fR)", value.type);
    }
    std::string paragraph = fmt::format(".TP\n{}\n{}.\n", term, roff(option.get_description()));
    if (!value.choices.empty()) {
        paragraph += fmt::format("Choose from \\fB{}\\fR.\n", fmt::join(value.choices, R"(\fR, \fB)"));
    }
    return paragraph;
}

} // namespace

std::string manPageCommands(const CLI::App& app) {
    std::string text;
    for (const CLI::App* command : app.get_subcommands({})) {
        text += fmt::format(".SS {}\n{}\n.PP\n{}.\n", command->get_name(), usageOf(*command),
                            roff(command->get_description()));
        for (const CLI::Option* option : command->get_options(&CLI::Option::get_positional)) {
            text += paragraphOf(*option);
        }
        for (const CLI::Option* option : command->get_options(&CLI::Option::nonpositional)) {
            text += option == command->get_help_ptr() ? "" : paragraphOf(*option);
        }
        text += fmt::format(".PP\n{}\n", roff(command->get_footer()));
    }
    return text;
}

} // namespace vkdyno::reference
