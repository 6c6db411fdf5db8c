#include "support/faults.h"
#include "support/test_main.h"
#include "window_driver.h"

#include <QAction>

using namespace vkdyno;
using namespace vkdyno::test;

class WindowFaultsTest : public QObject {
    Q_OBJECT

    static void loadFaulty(WindowDriver& user, const QString& faults) {
        for (const char* name : {"faulty.comp", "faulty.toml"}) {
            QFile::copy(QString(VKDYNO_SOURCE_DIR "/tests/workloads/faults/") + name, user.path(name));
        }
        user.write("faulty.toml",
                   user.read("faulty.toml").replace("FAULT = [0]", "FAULT = [" + faults + "]"));
        user.load("faulty.toml");
    }

    static void runToEnd(WindowDriver& user) {
        user.click("start");
        user.waitUntilIdle();
    }

    static Row resultShown(const WindowDriver& user) {
        return user.page().run()->table(tables::results).records().front().row;
    }

private Q_SLOTS:
    void initTestCase() { enableFaultLayer(); }

    void theNextJobOpensTheDeviceAgain() {
        WindowDriver user;
        user.load("scale.toml");
        user.trigger("2Timeout");
        const auto recoversFrom = [&](InjectedFault (*inject)(int), const QString& message) {
            {
                const InjectedFault fault = inject(1);
                runToEnd(user);
            }
            QVERIFY2(user.text("error").contains(message), qPrintable(user.text("error")));
            runToEnd(user);
            QCOMPARE(user.text("error"), "");
            QVERIFY(resultShown(user).number("median_us") > 0);
        };
        recoversFrom(InjectedFault::lostAt, "the device was lost");
        recoversFrom(InjectedFault::fullAt, "ran out of memory");
        recoversFrom(InjectedFault::endlessAt, "did not end within the timeout of 2 s");
    }

    void aSearchSurvivesACrashByDefault() {
        WindowDriver user;
        loadFaulty(user, "0, 6, 10");
        user.goTo("Tune");
        runToEnd(user);
        QCOMPARE(user.rows("trials"), 3);
        QVERIFY(resultShown(user).text("status") == "verified");
    }

    void theSettingProtectsAProfileAndIsRemembered() {
        WindowDriver().trigger("allIsolation");
        WindowDriver user(WindowDriver::Launch::Again);
        QVERIFY(user.findInWindow<QAction>("allIsolation").isChecked());
        loadFaulty(user, "6");
        runToEnd(user);
        QVERIFY(resultShown(user).text("status") == "failed");
        QVERIFY(resultShown(user).text("reason").starts_with("its process"));
        QVERIFY(user.page().canStart());
    }
};

VKDYNO_TEST(WindowFaultsTest)
#include "window_faults_test.moc"
