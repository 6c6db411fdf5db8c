#include "app/reference/reference.h"

#include <QString>

/// Copies a template, with the generated text in place of each line that names it.
int main(int argc, char** argv) try {
    using namespace vkdyno;
    if (argc != 3) {
        badInput({}, "usage: write_reference TEMPLATE OUTPUT");
    }
    cli::Grammar grammar;
    QString text = QString::fromStdString(readText(argv[1], {}));
    text.replace("@VERSION@", VKDYNO_VERSION);
    text.replace("@COMMANDS@\n", QString::fromStdString(reference::manPageCommands(grammar.app())));
    text.replace("    # @TABLE@\n", QString::fromStdString(reference::completionTable(grammar.app())));
    writeFile(argv[2], text.toStdString());
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return 1;
}
