#include "made_up_runs.h"
#include "session/session_writer.h"
#include "support/test_main.h"
#include "window_driver.h"

#include <QLabel>

using namespace vkdyno;
using namespace vkdyno::test;

class NoDeviceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { qputenv("VK_DRIVER_FILES", "/nonexistent/driver.json"); }

    void showsSessionsAndSaysWhyNothingRuns() {
        WindowDriver user;
        const QLabel& notice = user.findInWindow<QLabel>("noDevice");
        QTRY_VERIFY_WITH_TIMEOUT(notice.isVisible(), patienceMs);
        QVERIFY2(notice.text().contains("jobs cannot run"), qPrintable(notice.text()));
        user.load("scale.toml");
        QVERIFY(!user.page().canStart());

        SessionWriter writer(user.path("elsewhere.vkdyno").toStdString());
        for (const Record& record : {headerRecord("tune"), trialRecord(1, 90, 90), trialRecord(2, 40, 40)}) {
            writer.append(record);
        }
        writer.finish();
        user.drop("elsewhere.vkdyno");
        user.waitUntilIdle();
        QCOMPARE(user.page().description().title, "Tune");
        QCOMPARE(user.text("answer"), "TILE=2");
        QVERIFY(user.text("caption").endsWith("best so far"));
    }

    void aFileThatIsNoSessionIsReportedInPlace() {
        WindowDriver user;
        user.write("notes.vkdyno", "not a session");
        user.drop("notes.vkdyno");
        const QLabel& error = user.findInWindow<QLabel>("fileError");
        QTRY_VERIFY_WITH_TIMEOUT(error.isVisible(), patienceMs);
        QVERIFY(error.text().contains("notes.vkdyno"));
    }
};

VKDYNO_TEST(NoDeviceTest)
#include "no_device_test.moc"
