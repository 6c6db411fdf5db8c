#include "monitor/detector.h"
#include "support/workloads.h"

#include <numeric>
#include <random>

namespace vkdyno::test {
namespace {

/// How far a sample's throughput lies under the mean of the 16 before it, in their standard deviations.
double sigmasBelow(const Numbers& timesUs, std::size_t index) {
    Numbers recent;
    std::transform(&timesUs[index - 16], &timesUs[index], std::back_inserter(recent),
                   [](double time) { return 1 / time; });
    const double mean = std::reduce(recent.begin(), recent.end()) / 16;
    double variance = 0;
    for (const double throughput : recent) {
        variance += (throughput - mean) * (throughput - mean) / 16;
    }
    return (mean - 1 / timesUs[index]) / std::sqrt(variance);
}

} // namespace

class DetectorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreesWithTheRuleAcrossStepsAndStreams() {
        constexpr std::size_t streams = 70;
        const gpu::Device device(0, false);
        Detector detector(device, streams);
        std::mt19937 generator(1);
        std::lognormal_distribution<> noise(4, 0.05);
        std::vector<Numbers> history(streams);
        int flags = 0;
        for (int step = 0; step < 6; ++step) {
            std::vector<Numbers> times(streams);
            for (Numbers& batch : times) {
                std::generate_n(std::back_inserter(batch), step == 3 ? Detector::batchSize : generator() % 12,
                                [&] { return noise(generator); });
            }
            const std::vector<Verdicts> verdicts = detector.step(times);
            for (std::size_t stream = 0; stream < streams; ++stream) {
                for (std::size_t sample = 0; sample < times[stream].size(); ++sample) {
                    history[stream].push_back(times[stream][sample]);
                    const double sigmas = history[stream].size() > 16
                                              ? sigmasBelow(history[stream], history[stream].size() - 1)
                                              : 0;
                    const double anomalies = verdicts[stream].anomalies.at(sample);
                    QVERIFY(std::abs(sigmas - 2) < 1e-3 || anomalies == (sigmas > 2 ? 1 : 0));
                    flags += static_cast<int>(anomalies);
                }
            }
        }
        QVERIFY(flags > 100);
    }

    void judgesAStepAfterEqualTimings() {
        const gpu::Device device(0, false);
        Numbers times(40, 93.152);
        times.insert(times.end(), {0, 372.608});
        const Verdicts verdicts = Detector(device, 1).step({times}).front();
        Numbers expected(42, 0);
        expected.back() = 1;
        COMPARE_NEAR(verdicts.anomalies, expected, 0);
        QCOMPARE(verdicts.recommendations.back(), 16.0);
        QCOMPARE(verdicts.recommendations[39], 0.0);
        QVERIFY(std::isnan(verdicts.forecastsUs[15]));
        COMPARE_NEAR((Numbers{verdicts.forecastsUs[16], verdicts.forecastsUs[41]}),
                     (Numbers{93.152, 372.608 / (1 - 0.075)}), 1e-3);
    }

    void theJobKeepsEverySampleOfEveryStream() {
        const Ran ran = runJob(MonitorOptions{
            {}, {{"buffer", fixture("loops/jacobi.toml"), fixture("tuning/twin_constants.toml")}}, 0.3});
        QCOMPARE(ran.outcome.ending, Ending::Fine);
        std::map<std::string, Numbers> times;
        for (const Record& record : ran.log.table(tables::monitor).records()) {
            Numbers& own = times[record.row.text("workload")];
            QCOMPARE(record.findSeries("index")->values.front(), static_cast<double>(own.size()));
            std::ranges::copy(record.findSeries("time_us")->values, std::back_inserter(own));
        }
        QCOMPARE(times.size(), 3U);
        COMPARE_TEXT(ran.status(), "verified");
        QCOMPARE(ran.result().number("samples"), static_cast<double>(times["buffer"].size()));
        COMPARE_NEAR(Numbers{ran.result().number("median_us").value()}, Numbers{median(times["buffer"])},
                     1e-3);
    }
};

VKDYNO_TEST(DetectorTest)

} // namespace vkdyno::test

#include "detector_test.moc"
