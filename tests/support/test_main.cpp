#include "support/test_main.h"

#include <QDeadlineTimer>
#include <fmt/format.h>

#include <clocale>
#include <map>

namespace vkdyno::test {
namespace {

auto& registry() {
    static std::map<std::string, std::function<std::unique_ptr<QObject>()>> tests;
    return tests;
}

} // namespace

bool comesTrue(const std::function<bool()>& condition) {
    const QDeadlineTimer deadline(patienceMs);
    for (int pauseMs = 0; !condition(); pauseMs = 50) {
        if (deadline.hasExpired() || QTest::currentTestFailed()) {
            return false;
        }
        QTest::qWait(pauseMs);
    }
    return true;
}

bool registerTest(const char* name, std::function<std::unique_ptr<QObject>()> make) {
    return registry().emplace(name, std::move(make)).second;
}

int runRegisteredTest(int argc, char** argv) {
    std::setlocale(LC_NUMERIC, "C");
    const auto found = argc > 1 ? registry().find(argv[1]) : registry().end();
    if (found == registry().end()) {
        for (const auto& [name, make] : registry()) {
            fmt::print(stderr, "usage: {} {} [Qt Test options]\n", argv[0], name);
        }
        return 2;
    }
    try {
        return QTest::qExec(found->second().get(), argc - 1, argv + 1);
    } catch (const std::exception& error) {
        fmt::print(stderr, "uncaught exception: {}\n", error.what());
        return 1;
    }
}

} // namespace vkdyno::test
