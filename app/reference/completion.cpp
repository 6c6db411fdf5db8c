#include "app/reference/reference.h"
#include "jobs/catalogue.h"

namespace vkdyno::reference {
namespace {

std::string completionEntry(const std::string& key, std::string_view kind,
                            const std::vector<std::string>& words) {
    return fmt::format("    ['{}']='{} {}'\n", key, kind, fmt::join(words, " "));
}

std::string entryForValue(const std::string& key, const CLI::Option& option) {
    Value value = Value::of(option);
    const auto allows = [&](const std::string& type) {
        return ("|" + value.type + "|").find("|" + type + "|") != std::string::npos;
    };
    if (allows("ID")) {
        std::ranges::transform(listBuiltIns(), std::back_inserter(value.choices), &BuiltInEntry::id);
    }
    const char* kind = allows("FILE")        ? "files"
                       : allows("DIR")       ? "folders"
                       : allows("NAME=FILE") ? "named-files"
                       : allows("LIST")      ? "list"
                                             : "words";
    return completionEntry(key, kind, value.choices);
}

std::string entriesOf(const CLI::App& command) {
    std::string entries;
    std::vector<std::string> flags;
    for (const CLI::Option* option : command.get_options()) {
        for (const std::string& flag : flagsOf(*option)) {
            flags.push_back(flag);
            entries += Value::of(*option).type.empty()
                           ? ""
                           : entryForValue(command.get_name() + " " + flag, *option);
        }
    }
    // A command's arguments are all of one kind.
    if (const auto arguments = command.get_options(&CLI::Option::get_positional); !arguments.empty()) {
        entries += entryForValue(command.get_name() + " arguments", *arguments.front());
    }
    return entries + completionEntry(command.get_name() + " flags", "words", flags);
}

} // namespace

std::string completionTable(const CLI::App& app) {
    std::string table = entriesOf(app);
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({})) {
        names.push_back(command->get_name());
        table += entriesOf(*command);
    }
    return table + completionEntry(app.get_name() + " arguments", "words", names);
}

} // namespace vkdyno::reference
