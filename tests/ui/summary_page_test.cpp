#include "support/sample.h"
#include "support/test_main.h"
#include "ui/views/table/table_view.h"
#include "window_driver.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QSignalSpy>
#include <QTextBlock>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

class SummaryPageTest : public QObject {
    Q_OBJECT

    static Row resultOnPage(const WindowDriver& user) {
        return user.page().run()->table(tables::results).records().at(0).row;
    }

private Q_SLOTS:
    void aResultIsNotGreenOnceItsFilesOrSettingsChange() {
        WindowDriver user;
        user.write("scale.toml", user.read("scale.toml") + "[check]\ntarget.same_as = 'source'\n");
        const QString good = user.read("scale.comp").replace("2.0 * ", "");
        user.write("scale.comp", good);
        user.load("scale.toml");
        user.find<QCheckBox>("runOnSave").setChecked(false);
        user.start();
        user.waitUntilIdle();
        QCOMPARE(user.text("verdict"), "Output verified");

        user.write("scale.comp", good + "// edited\n");
        EVENTUALLY_EQUALS(user.text("verdict"), "Out of date");
        QCOMPARE(user.text("reason"), "scale.comp has changed since run 1, which was verified.");
        user.write("scale.comp", good + "misspelt\n");
        user.start();
        user.waitUntilIdle();
        EVENTUALLY_EQUALS(user.text("verdict"), "It cannot run");
        user.write("scale.comp", good);
        EVENTUALLY_EQUALS(user.text("verdict"), "Output verified");

        QTest::keyClicks(&user.find<QLineEdit>("newSetting"), "N=64\r");
        QCOMPARE(user.text("verdict"), "Out of date");
        user.click("useSettings");
        EVENTUALLY_EQUALS(user.text("verdict"), "Output verified");
    }

    void anotherKernelShowsNothingOfTheLast() {
        WindowDriver user;
        user.load("scale.toml");
        user.start();
        user.waitUntilIdle();
        user.load("scale.comp");
        for (const char* view : {"Summary", "Data", "Tune", "Monitor", "History"}) {
            user.goTo(view);
            QVERIFY2(!user.page().run() && user.text("nextStep").startsWith("Press"), view);
        }
        user.goTo("scale.toml");
        QCOMPARE(user.rows("history"), 1);
    }

    void showsAResultAtOnceAndWhatExplainsItLater() {
        WindowDriver user;
        Session& session = user.workbench().session;
        Record result = resultRecord(90);
        change(result.row, columns::occupancy, {}).set(columns::explanation, "memory sets the limit, 45 us");
        session.append(numbered(1, {headerRecord("run"), result, sampleRecord("run", tables::notes)}));
        const auto facts = [&] { return user.text("facts").replace(QChar::Nbsp, ' '); };
        QCOMPARE(user.text("explanation"), "Memory sets the limit, 45 µs.");
        QVERIFY(!user.text("quality").contains("limit"));
        QVERIFY2(facts().endsWith("16 registers · 0 B shared memory · Unavailable: modelled occupancy"),
                 qPrintable(facts()));
        Record explained = sampleRecord("run", tables::explain);
        change(explained.row, columns::idleUs, {});
        session.append(numbered(1, {explained}));
        QVERIFY2(facts().endsWith("82.8% occupancy, measured · 2.001 GiB of DRAM traffic at 3046 GB/s · "
                                  "Unavailable: modelled occupancy, time from an idle clock"),
                 qPrintable(facts()));
        // The real explanation names the registers and the occupancy itself.
        session.append(numbered(2, {headerRecord("run"), resultRecord(80)}));
        QVERIFY(!facts().contains("registers"));
    }

    void runsWithAChangedSize() {
        WindowDriver user;
        user.load("scale.toml");
        auto& settings = user.find<QTableView>("settings");
        const QModelIndex size =
            settings.model()->match(settings.model()->index(0, 0), Qt::DisplayRole, "N").at(0);
        const QRect value = settings.visualRect(size.siblingAtColumn(SettingsModel::Value));
        QTest::mouseClick(settings.viewport(), Qt::LeftButton, {}, value.center());
        auto* editor = settings.findChild<QLineEdit*>();
        QVERIFY(editor);
        editor->selectAll();
        QTest::keyClicks(editor, "512");
        QTest::keyClick(editor, Qt::Key_F5);
        user.waitUntilIdle();
        QVERIFY(user.page().run());
        QCOMPARE(resultOnPage(user).number("N").value(), 512.0);

        QTest::keyClicks(&user.find<QLineEdit>("newSetting"), "N = 256\r");
        user.start();
        user.waitUntilIdle();
        QCOMPARE(resultOnPage(user).number("N").value(), 256.0);
        QCOMPARE(user.text("change"), "");
        QTest::keyClicks(&user.find<QLineEdit>("newSetting"), "N=512\r");
        user.start();
        user.waitUntilIdle();
        QVERIFY2(user.text("change").startsWith("Against run 1: "), qPrintable(user.text("change")));
    }

    void runsAgainOnEachSaveAndShowsTheChange() {
        WindowDriver user;
        user.load("scale.toml");
        user.start();
        user.waitUntilIdle();
        QCOMPARE(user.text("change"), "");

        for (const int earlier : {1, 2}) {
            user.write("scale.comp", user.read("scale.comp") + "// saved\n");
            user.write("scale.toml", user.read("scale.toml") + "# saved\n");
            EVENTUALLY(user.text("change").contains(QString("Against run %1: ").arg(earlier)));
            user.waitUntilIdle();
            QCOMPARE(std::ssize(user.workbench().session.runs()), earlier + 1);
        }
    }

    void aSaveLeavesTheMonitorRunning() {
        WindowDriver user;
        user.load("scale.toml");
        user.goTo("Monitor");
        user.start();
        const QSignalSpy saved(&user.workbench().workload, &ChosenWorkload::saved);
        user.write("scale.comp", user.read("scale.comp") + "// saved\n");
        EVENTUALLY(!saved.empty());
        QCOMPARE(user.workbench().jobs.command(), "monitor");
        QVERIFY(!user.workbench().jobs.stopping());
    }

    void showsEachCaseAndItsStages() {
        WindowDriver user;
        user.write("twice.toml", R"(name = "<b>twice</b>"
            [sizes]
            N = [256, 512]
            [data]
            source = { count = "N" }
            target = { count = "N" }
            [values]
            GROUP = 32
            [[stages]]
            name = "first"
            shader = "scale.comp"
            threads = ["N"]
            [[stages]]
            name = "second"
            shader = "scale.comp"
            threads = ["N"]
        )");
        user.load("twice.toml");
        user.start();
        user.waitUntilIdle();
        QCOMPARE(user.failure(), "");
        QCOMPARE(user.rows("results"), 2);
        user.find<TableView>("results").selectTableRow(1);
        QCOMPARE(user.text("answer"), user.cell("results", 1, "median_us") + " µs");
        QCOMPARE(user.rows("stages"), 2);
    }
};

VKDYNO_TEST(SummaryPageTest)
#include "summary_page_test.moc"
