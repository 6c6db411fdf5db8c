#include "support/sample.h"
#include "support/test_main.h"
#include "ui/pages/device/roofline.h"
#include "ui/views/chart/plot.h"
#include "ui/views/table/table_view.h"
#include "window_driver.h"

#include <QAbstractItemModelTester>
#include <QComboBox>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

class DevicePageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void figuresArriveWithTheirUnits() {
        WindowDriver user;
        user.goTo("Device");
        TableModel& figures = user.find<TableView>("figures").records();
        const QAbstractItemModelTester tester(&figures);
        for (const Record& record : numbered(1, sampleRecords("probe"))) {
            user.workbench().session.append({record});
        }
        const auto column = [&](const char* name) {
            QStringList cells;
            for (int row = 0; row < figures.rowCount(); ++row) {
                cells.push_back(figures.index(row, figures.columnOf(name)).data().toString());
            }
            return cells;
        };
        QCOMPARE(column("value").first(3), (QStringList{"1.920 µs", "3048 GB/s", "45.25 MiB"}));
        QCOMPARE(column("confidence").at(7), "reported");
    }

    void aFigureShowsItsCurve() {
        WindowDriver user;
        user.openSession({sampleRecords("probe")});
        const auto& charts = user.find<QComboBox>("charts");
        const auto& plot = user.find<Plot>("curve");
        auto& figures = user.find<TableView>("figures");
        figures.selectTableRow(1);
        QCOMPARE(charts.currentText(), "Bandwidth against footprint");
        QCOMPARE(user.text("note"),
                 "Copy bandwidth · between 3043 GB/s and 3048 GB/s · Over 1 GiB of random data.");

        figures.selectTableRow(21);
        QCOMPARE(charts.currentText(), "Latency against footprint");
        const QPointF inBand(plot.drawn().at(0).at(0).x() + 0.4, plot.yView().high);
        EVENTUALLY_EQUALS(
            plot.toolTipAt(plot.pixelOf(inBand)),
            "Step in latency at 183.6 KiB to 1.044 MiB: from 29.80 ns to 153.2 ns (confidence: high)");

        figures.selectTableRow(0);
        QVERIFY(user.text("note").startsWith("Launch cost · between 1.920 µs and 1.984 µs · no curve"));
        user.trigger("newSession");
        QCOMPARE(charts.count(), 0);
    }

    void theRooflineHasEachProblemsLatestResultOnOneDevice() {
        Record elsewhere = headerRecord("run");
        elsewhere.row.set(columns::device, "Another GPU");
        const std::vector<RunPointer> session{heldRun(1, sampleRecords("probe")),
                                              heldRun(2, sampleRecords("run")),
                                              heldRun(3, sampleRecords("tune")),
                                              heldRun(4, sampleRecords("monitor")),
                                              heldRun(5, sampleRecords("transpose")),
                                              heldRun(6, {elsewhere, sampleRecord("run", tables::ceilings)})};
        const Roofline roofline = Roofline::of(session, session[0]).value();
        QCOMPARE(roofline.withoutFlops, 2);
        QCOMPARE(roofline.points.size(), 2U);
        const QPointF tuned = std::ranges::find(roofline.points, 3, &Roofline::Point::run)->place;
        COMPARE_NEAR((Numbers{tuned.x(), tuned.y()}), (Numbers{2048 / 6.0, 27245.4}), 0.1);
        QVERIFY(roofline.intensities().contains(20480));

        // Each roof begins on the slope.
        QCOMPARE(roofline.roof(roofline.peaks.at(0)).front(), roofline.slope().back());
        const QPointF corner = roofline.roof(roofline.peaks.back()).front();
        COMPARE_NEAR((Numbers{corner.x(), corner.y()}), (Numbers{33066.8 / 3048.3, 33066.8}), 0.1);

        QCOMPARE(Roofline::of(session, nullptr).value().header.device, "Another GPU");
        QVERIFY(!Roofline::of({heldRun(1, sampleRecords("compare"))}, nullptr));
    }
};

VKDYNO_TEST(DevicePageTest)
#include "device_page_test.moc"
