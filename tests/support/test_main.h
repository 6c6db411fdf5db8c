#pragma once

#include <QTest>

#include <functional>
#include <memory>

namespace vkdyno::test {

bool registerTest(const char* name, std::function<std::unique_ptr<QObject>()> make);

/// Runs the class named by the first argument; the rest go to Qt Test. Call it once the application exists.
int runRegisteredTest(int argc, char** argv);

} // namespace vkdyno::test

/// Makes a Qt Test class runnable by its name. The class FooBarTest lives in foo_bar_test.cpp.
#define VKDYNO_TEST(Class)                                                                                   \
    const bool registered##Class =                                                                           \
        vkdyno::test::registerTest(#Class, [] { return std::make_unique<Class>(); });

// Since then, Qt's QTRY macros narrow their timeouts.
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
#pragma GCC diagnostic ignored "-Wconversion"
#endif
