#include "app/cli/perform.h"

#include <QCoreApplication>

#include <clocale>

int main(int argc, char** argv) {
    int qtArguments = 1;
    const QCoreApplication application(qtArguments, argv);
    // Qt adopts the user's locale, in which 0.5 may not be a number.
    std::setlocale(LC_NUMERIC, "C");
    return vkdyno::cli::perform(argc, argv);
}
