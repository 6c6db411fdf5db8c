#include "commands/monitor/rules.h"
#include "commands/monitor/tables.h"
#include "support/sample.h"
#include "support/test_main.h"
#include "ui/views/chart/lanes.h"
#include "ui/views/table/table_view.h"
#include "window_driver.h"

#include <QAbstractItemModelTester>
#include <QDoubleSpinBox>
#include <QListWidget>
#include <QPushButton>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

class MonitorPageTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> user_;

    Plot& plot(const QString& name) const { return user_->find<Plot>(name); }

    void open(const std::vector<Record>& run) {
        user_->openSession({run});
        QCOMPARE(user_->page().description().title, "Monitor");
        QTest::qWait(50);
    }

    void enter(const QString& name, const QString& text) const {
        auto& box = user_->find<QDoubleSpinBox>(name);
        box.selectAll();
        QTest::keyClicks(&box, text);
        QTest::keyClick(&box, Qt::Key_Return);
    }

    bool raised(unsigned flag) const {
        return user_->page().run() &&
               std::ranges::any_of(
                   user_->page().run()->table(tables::events).records(), [&](const Record& event) {
                       return event.row.text("kind") == "raised" && event.row.number("flag") == flag;
                   });
    }

    void startMonitoring() {
        user_->start();
        EVENTUALLY(user_->rows("inputs") > 0);
    }

private Q_SLOTS:
    void init() { user_ = std::make_unique<WindowDriver>(); }

    void theChartsShareOneTimeAxis() {
        open(sampleRecords("monitor"));
        const Range whole = plot("times").xView();
        turnWheel(*plot("flags").surface(), plot("flags").pixelOf({4, 0}), 5);
        QVERIFY(plot("times").xView().span() < whole.span() / 2);
        for (const char* name : {"flags", "input"}) {
            for (const double seconds : {3, 5}) {
                QCOMPARE(plot(name).pixelOf({seconds, 0}).x(), plot("times").pixelOf({seconds, 0}).x());
            }
        }
        QTest::mouseDClick(plot("input").surface(), Qt::LeftButton);
        QVERIFY(plot("times").xView() == whole);
    }

    void aLaneShowsWhenItsFlagWasUp() {
        open(sampleRecords("monitor"));
        const auto& lanes = user_->find<Lanes>("flags");
        QCOMPARE(lanes.boxesOf(0, 0).size(), 1);
        const QRectF bar = lanes.boxesOf(0, 0).value(0);
        QCOMPARE(qRound(bar.left()), qRound(plot("times").pixelOf({1.92062, 0}).x()));
        QVERIFY(bar.bottom() < lanes.boxesOf(2, 0).value(0).top());
        QVERIFY(lanes.boxesOf(1, 0).empty());
        QCOMPARE(lanes.toolTipAt(bar.center()), "blur · Degradation\none_field · Degradation");
    }

    void aForecastStandsAtTheSampleThatItForetold() {
        open({headerRecord("monitor"), monitorRecord("", 0, {50, 60, 70})});
        QCOMPARE(plot("times").drawn().at(1), (QList<QPointF>{{1, 50}, {2, 60}}));
    }

    void drawsLittleOfManySamples() {
        open({headerRecord("monitor"), monitorRecord("", 0, Numbers(2'000'000, 200))});
        for (const QList<QPointF>& points : plot("times").drawn()) {
            QVERIFY(!points.empty() && points.size() <= 2 * plot("times").width() + 2);
        }
        QCOMPARE(user_->find<Lanes>("flags").boxesOf(0, 0).size(), 1);
    }

    void eventsAndMarkersSelectEachOther() {
        open(sampleRecords("monitor"));
        auto& events = user_->find<TableView>("events");
        new QAbstractItemModelTester(events.model(), events.model());
        QCOMPARE(events.records().index(3, events.records().columnOf("event")).data(), "Degradation raised");
        const QPointF lastStep = plot("times").drawn().at(3).at(1);
        QTest::mouseClick(plot("times").surface(), Qt::LeftButton, {},
                          plot("times").pixelOf(lastStep).toPoint());
        QCOMPARE(events.selectedTableRow().value(), 6U);

        turnWheel(*plot("times").surface(), plot("times").pixelOf({7, lastStep.y()}), 10);
        QVERIFY(!plot("times").xView().contains(1.8));
        events.selectTableRow(4);
        COMPARE_NUMBERS(Numbers{plot("input").markedX().value()}, 1.808918);
        QVERIFY(plot("input").xView().contains(1.81));
        QCOMPARE(user_->find<QListWidget>("streamList").currentRow(), 1);
    }

    void chartsTheChosenInputOfTheChosenStream() {
        open(sampleRecords("monitor"));
        QCOMPARE(qRound(plot("input").drawn().at(0).front().y()), 19067);
        user_->find<QListWidget>("streamList").setCurrentRow(1);
        QCOMPARE(qRound(plot("input").drawn().at(0).front().y()), 308);
        user_->find<TableView>("inputs").selectTableRow(1);
        COMPARE_NUMBERS(Numbers{plot("input").drawn().at(0).front().y()}, 1.162388);
        QCOMPARE(user_->tabs("tables"), (QStringList{"Events", "Advice (3)", "Streams", "Inputs"}));
        QCOMPARE(user_->text("sentence"), "3 lasting changes; 992 of 1,000 samples flagged");
    }

    void inputsSayWhereTheyComeFrom() {
        open(sampleRecords("monitor", [](const Record& record) {
            return record.table != tables::telemetry || record.row.number(columns::elapsedS) < 0.6;
        }));
        QCOMPARE(user_->line("inputs", 0), "Throughput|18971 runs/s|measured");
        QCOMPARE(user_->line("inputs", 6), "Cache efficiency|-|unavailable");
        QCOMPARE(user_->line("inputs", 7), "Occupancy|~100.0%|modelled");
        QCOMPARE(user_->line("inputs", 12), "GPU shared|no|measured");
        QCOMPARE(user_->line("forecasts", 0), "Same as last|0.4%|");
        QCOMPARE(user_->line("forecasts", 2), "Network|0.3%|yes");
    }

    void drawsItsBaseline() {
        user_->load("scale.toml");
        user_->goTo("Monitor");
        startMonitoring();
        EVENTUALLY(plot("times").chart().layers.back().look.name == "Baseline");
        const Range times = plot("times").chart().layers.front().trace->yExtent().value();
        QVERIFY(times.contains(plot("times").chart().layers.back().trace->yExtent().value().high));
    }

    void showsARunOfTheFirstFormat() {
        QVERIFY(QFile::copy(VKDYNO_SOURCE_DIR "/tests/sessions/format1.vkdyno", user_->path("old.vkdyno")));
        user_->drop("old.vkdyno");
        user_->waitUntilIdle();
        user_->selectRun(2);
        EVENTUALLY(!plot("times").drawn().empty() && !plot("times").drawn()[0].empty());
        QCOMPARE(user_->rows("inputs"), 0);
        QCOMPARE(user_->tabs("tables"), (QStringList{"Events", "Advice", "Streams", "Inputs"}));
    }

    void showsADetectionAsTables() {
        user_->write("nightly.csv",
                     "time_us\n" + QString("100\n100\n").repeated(30) + QString("125\n125\n").repeated(30));
        runJob(DetectOptions{.series = user_->path("nightly.csv").toStdString(), .offline = true},
               {.session = user_->path("elsewhere.vkdyno").toStdString()});
        user_->openSession({});
        QCOMPARE(user_->tabs("tables"), (QStringList{"Changes", "Series"}));
        QVERIFY(!plot("times").isVisible() && user_->find<TableView>("changes").isVisible());
        QCOMPARE(user_->line("changes", 0), "60|1.250×");
        QCOMPARE(user_->rows("series"), 1);
        QVERIFY(user_->text("quality").contains("Timings from a file, analysed offline"));
    }

    void aThresholdTakesEffectWhileItRuns() {
        user_->load("scale.toml");
        user_->goTo("Monitor");
        enter("minUtilisation", "0");
        enter("interval", "20");
        startMonitoring();
        QVERIFY(!raised(anomaly::underutilisation));
        enter("minUtilisation", "99");
        EVENTUALLY(raised(anomaly::underutilisation));
        QVERIFY(!user_->find<Lanes>("flags").boxesOf(2, 0).empty());
    }

    void adviceIsTriedInTheTuner() {
        user_->load("scale.toml");
        user_->goTo("Monitor");
        enter("minUtilisation", "99");
        enter("interval", "20");
        startMonitoring();
        EVENTUALLY(user_->rows("advice") > 0);
        user_->click("tryInTuner");
        QCOMPARE(user_->page().description().title, "Tune");
        user_->waitUntilIdle();
        QVERIFY2(user_->text("answer").startsWith("GROUP="), qPrintable(user_->failure()));
        QVERIFY(user_->page().run()->table(tables::options).records().at(0).row.number("seconds") > 0);
    }

    void cleanup() { user_.reset(); }
};

VKDYNO_TEST(MonitorPageTest)
#include "monitor_page_test.moc"
