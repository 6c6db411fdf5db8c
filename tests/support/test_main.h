#pragma once

#include <QTest>

#include <functional>
#include <memory>

namespace vkdyno::test {

/// Far more than any step takes, even on a busy machine.
inline constexpr int patienceMs = 60'000;

/// Handles events until the condition holds, patience runs out or the test has failed.
bool comesTrue(const std::function<bool()>& condition);

bool registerTest(const char* name, std::function<std::unique_ptr<QObject>()> make);

/// Runs the class named by the first argument; the rest go to Qt Test. Call it once the application exists.
int runRegisteredTest(int argc, char** argv);

} // namespace vkdyno::test

/// Makes a Qt Test class runnable by its name. The class FooBarTest lives in foo_bar_test.cpp.
#define VKDYNO_TEST(Class)                                                                                   \
    const bool registered##Class =                                                                           \
        vkdyno::test::registerTest(#Class, [] { return std::make_unique<Class>(); });

/// In place of Qt's QTRY macros, which ask again after the condition has held, and so fail if it has passed.
#define EVENTUALLY(condition)                                                                                \
    QVERIFY2(vkdyno::test::comesTrue([&] { return static_cast<bool>(condition); }), "it never held")

#define EVENTUALLY_EQUALS(actual, expected)                                                                  \
    do {                                                                                                     \
        if (!vkdyno::test::comesTrue([&] { return (actual) == (expected); })) {                              \
            QCOMPARE(actual, expected);                                                                      \
        }                                                                                                    \
    } while (false)
