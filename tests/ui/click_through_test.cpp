#include "support/test_main.h"
#include "ui/views/chart/plot.h"
#include "ui/views/source/source_panel.h"
#include "ui/views/source/source_view.h"
#include "ui/views/table/table_view.h"
#include "window_driver.h"

#include <QClipboard>
#include <QMenu>
#include <QTabWidget>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

/// One sitting, from dropping a workload to exporting from the reopened session. Each step builds on the
/// last.
class ClickThroughTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> user_;
    QString median_;
    QString winner_;
    std::size_t monitored_ = 0;

    QStringList csvColumn(const QString& file, const QString& column) const {
        QStringList lines = user_->read(file).split('\n', Qt::SkipEmptyParts);
        const auto position = static_cast<int>(lines.takeFirst().split(',').indexOf(column));
        for (QString& line : lines) {
            line = line.split(',').value(position);
        }
        return lines;
    }

    std::size_t monitoredRows() const {
        return user_->page().run() ? user_->page().run()->table(tables::monitor).rowCount() : 0;
    }

private Q_SLOTS:
    void initTestCase() { user_ = std::make_unique<WindowDriver>(); }

    void runs() {
        QVERIFY(user_->onStartPage());
        user_->load("scale.toml");
        user_->start();
        user_->waitUntilIdle();
        QCOMPARE(user_->failure(), "");
        median_ = user_->text("answer");
        QVERIFY2(median_.endsWith(" µs"), qPrintable(median_));
        QVERIFY(user_->text("quality").contains("these timings are not a GPU's"));
        QCOMPARE(user_->rows("results"), 1);
        EVENTUALLY(!user_->find<Plot>("histogram").drawn().at(0).empty());
    }

    void monitors() {
        user_->goTo("Monitor");
        user_->start();
        EVENTUALLY(monitoredRows() > 50 || user_->page().canStart());
        QCOMPARE(user_->failure(), "");
        EVENTUALLY(!user_->find<Plot>("times").drawn().at(0).empty());
        user_->click("stopButton");
        user_->waitUntilIdle();
        QCOMPARE(user_->failure(), "");
        QCOMPARE(user_->rows("streams"), 1);
        monitored_ = monitoredRows();
        QCOMPARE(numberOf(user_->find<TableView>("streams").records().cell(0, "samples")).value(),
                 static_cast<double>(monitored_));
    }

    void tunes() {
        user_->goTo("Tune");
        user_->start();
        user_->waitUntilIdle();
        QCOMPARE(user_->rows("trials"), 3);
        QVERIFY(user_->text("caption").contains("winner"));
        winner_ = user_->text("answer");
        QVERIFY2(winner_.startsWith("GROUP="), qPrintable(winner_));
        user_->click("copyWinner");
        QCOMPARE(QGuiApplication::clipboard()->text(), winner_);

        const Plot& plot = user_->find<Plot>("inOrder");
        QCOMPARE(plot.drawn().at(1).size(), 3);
        QTest::mouseClick(plot.surface(), Qt::LeftButton, {}, plot.pixelOf(plot.drawn()[1][1]).toPoint());
        QCOMPARE(user_->find<TableView>("trials").selectedTableRow().value(), 1U);
    }

    void saves() {
        QVERIFY(user_->window().isWindowModified());
        user_->willChooseFile("sitting");
        user_->trigger("save");
        user_->waitUntilIdle();
        QVERIFY(QFile::exists(user_->path("sitting.vkdyno")));
        QVERIFY(!user_->window().isWindowModified());

        user_->trigger("newSession");
        QVERIFY(!user_->page().run());
        QCOMPARE(user_->text("answer"), "");
    }

    void reopens() {
        user_->goTo("Monitor");
        user_->willChooseFile("sitting.vkdyno");
        user_->trigger("openSession");
        user_->waitUntilIdle();
        QCOMPARE(user_->workbench().session.runs().size(), 3U);
        QCOMPARE(user_->text("answer"), winner_);

        user_->selectRun(0);
        QCOMPARE(user_->text("answer"), median_);
        user_->goTo("Source");
        EVENTUALLY(user_->find<SourcePanel>().front());
        QCOMPARE(user_->find<SourcePanel>().front()->text(), user_->read("scale.comp"));
        user_->goTo("Monitor");
        QCOMPARE(monitoredRows(), monitored_);
    }

    void exports() {
        user_->willChooseFile("monitor.csv");
        user_->trigger("export");
        user_->waitUntilIdle();
        QCOMPARE(static_cast<std::size_t>(csvColumn("monitor.csv", "time_us").size()), monitored_);
        QVERIFY(csvColumn("monitor.csv", "time_us").back().toDouble() > 0);

        user_->selectRun(2);
        auto& menu = user_->findInWindow<QMenu>("exportTable");
        menu.popup({});
        const QList<QAction*> choices = menu.actions();
        const auto trials = std::ranges::find(choices, QString("trials…"), &QAction::text);
        QVERIFY(trials != choices.end());
        user_->willChooseFile("trials.csv");
        menu.setActiveAction(*trials);
        QTest::keyClick(&menu, Qt::Key_Return);
        user_->waitUntilIdle();
        QCOMPARE(csvColumn("trials.csv", "GROUP"), (QStringList{"32", "64", "128"}));
        QCOMPARE(csvColumn("trials.csv", "status").at(1), "verified");
        QVERIFY(csvColumn("trials.csv", "median_us").back().toDouble() > 0);
    }

    /// A whole probe takes too long on a software device.
    void probesUntilStopped() {
        user_->goTo("Device");
        QVERIFY(!user_->page().run());
        user_->start();
        const Plot& curve = user_->find<Plot>("curve");
        EVENTUALLY(!curve.drawn().empty() || user_->page().canStart());
        QCOMPARE(user_->failure(), "");
        user_->click("stopButton");
        user_->waitUntilIdle();
        QCOMPARE(user_->failure(), "");
        QVERIFY(user_->text("quality").contains("these timings are not a GPU's"));
        QVERIFY(user_->page().run()->table(tables::curves).rowCount() > 0);
        QCOMPARE(static_cast<std::size_t>(user_->rows("figures")),
                 user_->page().run()->table(tables::probe).rowCount());

        user_->find<QTabWidget>().setCurrentIndex(1);
        QVERIFY2(user_->text("rooflineSummary").contains("Results shown: 1"),
                 qPrintable(user_->text("rooflineSummary")));
    }

    void cleanupTestCase() { user_.reset(); }
};

VKDYNO_TEST(ClickThroughTest)
#include "click_through_test.moc"
