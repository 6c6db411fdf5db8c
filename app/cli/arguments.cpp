#include "app/cli/arguments.h"

#include "app/cli/grammar/grammar.h"
#include "jobs/job.h"

namespace vkdyno::cli {
namespace {

Format formatOf(const std::string& name, const Path& output) {
    const std::string extension = lowerCase(output.extension().string());
    const FormatEntry* named =
        findNamed(formats(), name.empty() && !extension.empty() ? extension.substr(1) : name);
    return named ? named->format : Format::Table;
}

} // namespace

std::variant<Request, int> parseArguments(int argc, const char* const* argv) {
    Grammar grammar;
    CLI::App& app = grammar.app();
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) {
            return app.exit(error);
        }
        badInput({}, "{}; see 'vkdyno-cli {}--help'", error.what(),
                 app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + " ");
    }
    if (app.get_subcommands().empty()) {
        fmt::print(stderr, "{}", app.help());
        return static_cast<int>(Ending::BadInput);
    }
    Request request = grammar.request();
    request.format = formatOf(grammar.formatName(), request.output);
    checkFormatFits(request.format, app.get_subcommands().front()->get_name(), request.table);
    return request;
}

} // namespace vkdyno::cli
