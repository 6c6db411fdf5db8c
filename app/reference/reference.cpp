#include "app/reference/reference.h"

namespace vkdyno::reference {

Value Value::of(const CLI::Option& option) {
    if (option.get_items_expected_max() == 0) {
        return {};
    }
    // CLI11 gives "TYPE" or "TYPE:{first,second}".
    const std::string name = option.get_type_name();
    const std::size_t colon = name.find(":{");
    Value value{name.substr(0, colon)};
    if (colon != std::string::npos) {
        std::istringstream list(name.substr(colon + 2, name.size() - colon - 3));
        for (std::string choice; std::getline(list, choice, ',');) {
            value.choices.push_back(choice);
        }
    }
    return value;
}

std::vector<std::string> flagsOf(const CLI::Option& option) {
    std::vector<std::string> flags;
    flags.reserve(option.get_snames().size() + option.get_lnames().size());
    for (const std::string& letter : option.get_snames()) {
        flags.push_back("-" + letter);
    }
    for (const std::string& word : option.get_lnames()) {
        flags.push_back("--" + word);
    }
    return flags;
}

} // namespace vkdyno::reference
