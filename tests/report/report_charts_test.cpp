#include "report/charts/frame.h"
#include "report/charts/reduction.h"
#include "report/charts/run_charts.h"
#include "report/made_up_reports.h"
#include "session/session_reader.h"

namespace vkdyno::test {
namespace {

Strings tickLabelsOf(const report::Scale& scale) {
    Strings labels;
    for (const report::Tick& tick : scale.ticks(70)) {
        labels.push_back(tick.label);
    }
    return labels;
}

Numbers coordinatesOf(const std::vector<report::Point>& points, double report::Point::*coordinate) {
    Numbers values;
    std::ranges::transform(points, std::back_inserter(values), coordinate);
    return values;
}

} // namespace

class ReportChartsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void ticksAreRoundInAUnitThatSuits() {
        const report::Scale times({"Time", "us"}, {0, 4000}, 0, 400);
        COMPARE_LIST(tickLabelsOf(times), "0", "1", "2", "3", "4");
        COMPARE_TEXT(times.title(), "Time (ms)");
        QCOMPARE(times.pixel(0), 0.0);
        QCOMPARE(times.pixel(2000), times.pixel(4000) / 2);
        COMPARE_LIST(tickLabelsOf({{"", "%"}, {0, 1}, 0, 200}), "0", "50", "100");
        COMPARE_LIST(tickLabelsOf({{"", "", false, true}, {1, 3}, 0, 900}), "1", "2", "3");
        COMPARE_LIST(tickLabelsOf({{"", "us"}, {705.2, 705.4}, 0, 200}), "705.2", "705.3", "705.4");
    }

    void logarithmicTicksArePowers() {
        const report::Scale times({"Time", "us", true}, {10, 10'000}, 0, 400);
        COMPARE_LIST(tickLabelsOf(times), "10 us", "100 us", "1 ms", "10 ms");
        QCOMPARE(times.pixel(100) - times.pixel(10), times.pixel(1000) - times.pixel(100));
        COMPARE_LIST(tickLabelsOf({{"", "B", true}, {1 << 10, 1 << 30}, 0, 360}), "1 KiB", "32 KiB", "1 MiB",
                     "32 MiB", "1 GiB");
    }

    void anyExtentHasAScale() {
        for (const report::Extent extent : {report::Extent{}, {0, 0}, {5, 5}, {-2, 3}, {1e-9, 1e12}}) {
            for (const bool logarithmic : {false, true}) {
                const report::Scale scale({"", "us", logarithmic}, extent, 10, 500);
                QVERIFY(scale.ticks(70).size() >= 2);
                QVERIFY(scale.pixel(-1e300) == 10 && scale.pixel(1e300) == 500);
            }
        }
    }

    void aSpikeSurvivesTheReduction() {
        const report::Chart chart = report::timeCharts(madeUpLongMonitor(300'000)).at(0);
        const std::vector<report::Point>& points = chart.layers.front().points;
        QCOMPARE(points.size(), report::Envelope::columnCount + 1);
        QVERIFY(std::ranges::is_sorted(points, {}, &report::Point::x));
        const report::Point spike = std::ranges::max(points, {}, &report::Point::y);
        COMPARE_NUMBERS((Numbers{spike.x, spike.y}), 100'000, 900);
    }

    void aHistogramCountsWhatIsInside() {
        const std::vector<report::Point> bins = report::histogram({0, 0.5, 3, 4, 4, 9}, {0, 4}, 4);
        COMPARE_NUMBERS(coordinatesOf(bins, &report::Point::low), 0, 3);
        COMPARE_NUMBERS(coordinatesOf(bins, &report::Point::y), 2, 3);
    }

    void aComparisonShowsItsIntervalsAndThreshold() {
        const std::vector<report::Chart> charts = report::chartsOf(madeUpComparison());
        const report::Chart& ratios = charts.at(0);
        const report::Point band = ratios.layers.front().points.at(0);
        COMPARE_NUMBERS((Numbers{band.low, band.high}), 1 / 1.02, 1.02);
        COMPARE_NUMBERS(coordinatesOf(ratios.layers.back().points, &report::Point::x), 1.25, 1);
        COMPARE_NUMBERS(coordinatesOf(ratios.layers.back().points, &report::Point::low), 1.2375, 0.99);
        COMPARE_TEXT(ratios.rows.at(0).value, "1.250 slower");
        COMPARE_TEXT(ratios.rows.at(2).value, "wrong");
        COMPARE_TEXT(charts.back().caption, "8 samples.");
        QCOMPARE(charts.back().layers.size(), 2U);
    }

    void theBestSoFarFallsInSteps() {
        RunLog run;
        std::int64_t trial = 0;
        for (const double timeUs : {30.0, 0.0, 10.0, 20.0}) {
            const Figure median = timeUs > 0 ? Figure::measured(timeUs, "us") : Figure::unavailable("us");
            run.append({tables::trials, {{{"trial", ++trial}, {"workload", "w"}, {"median_us", median}}}});
        }
        const std::vector<report::Layer> layers = report::trialCharts(run).at(0).layers;
        COMPARE_NUMBERS(coordinatesOf(layers[0].points, &report::Point::x), 1, 3, 3, 4);
        COMPARE_NUMBERS(coordinatesOf(layers[0].points, &report::Point::y), 30, 30, 10, 10);
        COMPARE_NUMBERS(coordinatesOf(layers[2].points, &report::Point::x), 2);
    }

    void aDetectionShowsEachChange() {
        RunLog run;
        run.append(
            {"changes",
             {{{"series", "nightly"}, {"index", std::int64_t{40}}, {"ratio", Figure::measured(2, "x")}}}});
        const report::Chart chart = report::chartsOf(run).at(0);
        COMPARE_TEXT(chart.rows.at(0).name + ": " + chart.rows.at(0).value, "from sample 40: 2.000");
    }

    void everyLabelAndPointIsInsideItsFrame() {
        const SessionReader session(Path(VKDYNO_SOURCE_DIR) / "resources/sessions/h100.vkdyno");
        for (int number = 1; number <= 7; ++number) {
            for (const report::Chart& chart : report::chartsOf(session.readRun(number))) {
                const report::Frame frame = report::Frame::of(chart);
                QVERIFY2(frame.right - frame.left > 300, chart.title.c_str());
                for (const report::ChartRow& row : chart.rows) {
                    QVERIFY(report::labelWidth(report::rowLabel(row.name)) < frame.left);
                    QVERIFY(report::labelWidth(row.value) < frame.width - frame.right);
                }
                for (const report::Point& point : chart.layers.back().points) {
                    QVERIFY2(frame.x.pixel(point.x) < frame.right, chart.title.c_str());
                    QVERIFY2(frame.level(chart, point.y) > frame.top, chart.title.c_str());
                }
            }
        }
    }
};

VKDYNO_TEST(ReportChartsTest)

} // namespace vkdyno::test

#include "report_charts_test.moc"
