#include "setup/catalogue.h"
#include "support/sample.h"
#include "support/test_main.h"
#include "window_driver.h"

#include <QComboBox>
#include <QListWidget>
#include <QMenu>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

class StartPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aShaderOrAnExampleLeadsToItsSummary() {
        WindowDriver user;
        QVERIFY(user.onStartPage());
        QVERIFY(!user.findInWindow<QAction>("run").isEnabled());
        user.load("scale.comp");
        QCOMPARE(user.page().description().title, "Summary");

        user.press(QKeySequence("Ctrl+0"));
        QVERIFY(user.onStartPage());
        auto& examples = user.findInWindow<QListWidget>("examples");
        QVERIFY(examples.findItems("_plain", Qt::MatchContains).empty());
        const QListWidgetItem* matmul = examples.findItems("matmul", Qt::MatchStartsWith).at(0);
        QCOMPARE(matmul->text(), "matmul\nA tiled matrix product, checked against the plain one.");
        clickEntry(examples, examples.row(matmul));
        EVENTUALLY(user.workbench().workload.name().endsWith("matmul.toml"));
        QCOMPARE(user.page().description().title, "Summary");
        QCOMPARE(user.findInWindow<QListWidget>("recent").count(), 1);
    }

    void theSampleFillsThePagesAndIsNeverChanged() {
        const auto sampleBytes = [] { return readBytes(sampleSession(), {}, 1 << 28); };
        const std::string before = sampleBytes();
        WindowDriver user;
        user.clickInWindow("openSample");
        user.waitUntilIdle();
        QVERIFY(user.page().description().isOfKernel && user.page().run());
        for (int place = 0; place < std::ssize(user.workbench().session.runs()); ++place) {
            user.selectRun(place);
            QVERIFY(user.page().run() == user.workbench().session.runs().at(place));
            QCOMPARE(user.window().size(), QSize(1366, 700));
        }
        QVERIFY(std::ranges::all_of(user.workbench().selection.kernels(), &Subject::hasFiles));
        user.goTo("Compare");
        QVERIFY(user.find<QComboBox>("sourceA").currentText().endsWith("/matmul.toml"));
        user.willAnswer(QMessageBox::Yes);
        user.trigger("deleteRun");
        user.waitUntilIdle();
        QVERIFY(!user.page().run() && !user.window().isWindowModified());
        user.goTo("Suite");
        user.trigger("pinRun");
        user.waitUntilIdle();
        QVERIFY(user.window().isWindowModified());
        QVERIFY(sampleBytes() == before);
    }

    void aRunAddedToTheSampleIsUnsavedWork() {
        WindowDriver user;
        user.clickInWindow("openSample");
        user.waitUntilIdle();
        QVERIFY(user.workbench().session.workingFile() != sampleSession());
        user.load("scale.toml");
        user.goTo("Summary");
        user.start();
        user.waitUntilIdle();
        QCOMPARE(user.failure(), "");
        QVERIFY(user.window().isWindowModified());
    }

    void theNextWindowListsRecentFiles() {
        WindowDriver earlier;
        earlier.write("a&b.toml", earlier.read("scale.toml"));
        earlier.load("a&b.toml");
        earlier.load("scale.toml");
        earlier.openSession({{headerRecord("tune"), trialRecord(1, 90)}});
        QFile::remove(earlier.path("scale.toml"));

        WindowDriver user(WindowDriver::Launch::Again);
        auto& recent = user.findInWindow<QListWidget>("recent");
        QCOMPARE(recent.count(), 2);
        clickEntry(recent, 0);
        EVENTUALLY(!user.onStartPage());
        QCOMPARE(user.text("answer"), "local_size=8x8  ROWS=1  COLUMNS=1  DEPTH=8");

        auto& menu = user.findInWindow<QMenu>("openRecent");
        menu.popup({});
        QVERIFY(menu.actions().at(1)->text().endsWith("a&&b.toml"));
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.actions().at(1)).center());
        QCOMPARE(user.workbench().workload.name(), earlier.path("a&b.toml"));
    }
};

VKDYNO_TEST(StartPageTest)
#include "start_page_test.moc"
