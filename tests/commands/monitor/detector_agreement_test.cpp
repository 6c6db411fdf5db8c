#include "commands/monitor/detector_model.h"

#include <random>

namespace vkdyno::test {
namespace {

/// Timings with all that a stream can meet: steps, jumps, drift, spikes, ties, gaps and missing inputs.
class RoughStream {
public:
    explicit RoughStream(unsigned seed)
        : generator_(seed), noise_(0.002 * std::pow(3, seed % 4)), tick_(seed % 3 == 0 ? 0.5 : 1.0 / 1024),
          drift_(seed % 5 == 0 ? 1.0004 : 1) {}

    StreamReadings next(std::size_t most) {
        StreamReadings readings{.work = 1e4, .meanWeight = between(0.01, 0.2), .shared = happens(0.05)};
        for (auto* share : {&readings.memoryShare, &readings.utilisation, &readings.bandwidthShare,
                            &readings.cacheEfficiency, &readings.occupancy, &readings.laneEfficiency}) {
            if (happens(0.7)) {
                *share = happens(0.1) ? NAN : between(0, 1);
            }
        }
        std::generate_n(std::back_inserter(readings.timesUs), generator_() % (most + 1),
                        [&] { return nextTime(); });
        return readings;
    }

private:
    double between(double low, double high) { return std::uniform_real_distribution(low, high)(generator_); }
    bool happens(double chance) { return between(0, 1) < chance; }

    double nextTime() {
        level_ *= drift_;
        if (happens(0.012)) {
            level_ = 100 * std::exp(happens(0.3) ? between(-1, 1) : between(-0.1, 0.1));
        }
        if (happens(0.03)) {
            return std::array<double, 4>{NAN, INFINITY, 0, -5}[generator_() % 4];
        }
        const double time = level_ * std::exp(noise_ * std::normal_distribution()(generator_));
        // Whole ticks are exact as floats, so the shader and the model see the same ties.
        return tick_ * std::round(time * (happens(0.01) ? 5 : 1) / tick_);
    }

    std::mt19937 generator_;
    double noise_;
    double tick_;
    double drift_;
    double level_ = 100;
};

/// As logarithms, so that one tolerance suits all sizes. What is unknown must be so on both sides.
Numbers comparableFigures(Numbers figures) {
    for (double& figure : figures) {
        figure = std::isnan(figure) ? -1000 : std::log(figure);
    }
    return figures;
}

Numbers levelFigures(const Verdicts& verdicts) {
    Numbers figures{verdicts.latest.medianUs, verdicts.latest.baselineUs, verdicts.latest.meanThroughput};
    for (const Levels& levels : verdicts.levels) {
        figures.insert(figures.end(), {levels.medianUs, levels.baselineUs, levels.meanThroughput});
    }
    for (const ChangePoint& change : verdicts.changes) {
        figures.push_back(change.ratio);
    }
    return comparableFigures(figures);
}

Numbers errorFigures(const Verdicts& verdicts) {
    return comparableFigures({1 + verdicts.lastError, 1 + verdicts.trendError, 1 + verdicts.networkError});
}

Numbers changeIndices(const Verdicts& verdicts) {
    Numbers indices;
    for (const ChangePoint& change : verdicts.changes) {
        indices.insert(indices.end(),
                       {static_cast<double>(change.index), static_cast<double>(change.detectedAt)});
    }
    return indices;
}

} // namespace

class DetectorAgreementTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreesWithTheModel_data() {
        QTest::addColumn<int>("streams");
        QTest::addColumn<int>("batchSize");
        QTest::newRow("more than a workgroup") << 37 << 32;
        QTest::newRow("small batches") << 5 << 7;
    }

    void agreesWithTheModel() {
        using enum MonitorRules::Forecast;
        QFETCH(int, streams);
        QFETCH(int, batchSize);
        const gpu::Device device(0);
        Detector detector(device, streams, batchSize);
        std::vector<DetectorModel> models(streams);
        std::vector<RoughStream> sources;
        for (int stream = 0; stream < streams; ++stream) {
            sources.emplace_back(stream);
        }
        const std::vector<MonitorRules> allRules{
            {.forecast = Network},
            {.forecast = Trend, .minThroughput = 97.3, .maxMemory = 0.5, .maxLatencyUs = 104.1},
            {.rule = MonitorRules::Rule::Sigma,
             .forecast = Network,
             .minThroughput = 90.7,
             .maxLatencyUs = 99.1},
            {.forecast = Network, .sensitivity = 2.5, .minUtilisation = 0.6},
            {.forecast = Trend, .sensitivity = 0.6}};
        std::ptrdiff_t steps = 0;
        for (std::size_t step = 0; step < 16; ++step) {
            const MonitorRules& rules = allRules[step % allRules.size()];
            std::vector<StreamReadings> readings;
            for (RoughStream& source : sources) {
                readings.push_back(source.next(step % 4 == 3 ? 300 : 20));
            }
            const std::vector<Verdicts> all = detector.step(readings, rules);
            for (int stream = 0; stream < streams; ++stream) {
                const Verdicts& got = all[stream];
                const Verdicts expected = models[stream].step(readings[stream], rules);
                COMPARE_NEAR(changeIndices(got), changeIndices(expected), 0);
                COMPARE_NEAR(got.anomalies, expected.anomalies, 0);
                COMPARE_NEAR(got.recommendations, expected.recommendations, 0);
                COMPARE_NEAR(levelFigures(got), levelFigures(expected), 1e-5);
                COMPARE_NEAR(comparableFigures(got.forecastsUs), comparableFigures(expected.forecastsUs),
                             2e-3);
                COMPARE_NEAR(errorFigures(got), errorFigures(expected), 2e-4);
                QVERIFY(got.forecast == expected.forecast);
                steps += std::ranges::count_if(got.changes, [](const ChangePoint& change) {
                    return change.detectedAt - change.index > 20;
                });
            }
        }
        QVERIFY(2 * steps > streams);
    }

    /// Neighbours share lavapipe's budget of loop iterations, and here one of them is always at its dearest.
    void finishesWhenNeighboursChangeInTurn() {
        constexpr std::size_t streams = 32;
        std::vector<StreamReadings> readings(streams);
        for (std::size_t stream = 0; stream < streams; ++stream) {
            for (std::size_t index = 0; index < 512; ++index) {
                const bool isHigh = (index + 9 * stream) / (stream % 2 == 0 ? 64 : 32) % 2 == 1;
                const double rise = stream % 2 == 0 ? 900 : 50;
                readings[stream].timesUs.push_back(100 + (isHigh ? rise : 0) +
                                                   static_cast<double>(index * 7 % 11));
            }
        }
        const gpu::Device device(0);
        const std::vector<Verdicts> all = Detector(device, streams, 1000).step(readings, {});
        for (std::size_t stream = 0; stream < streams; ++stream) {
            QVERIFY(all[stream].changes.size() > 5);
            COMPARE_NEAR(changeIndices(all[stream]),
                         changeIndices(DetectorModel().step(readings[stream], {})), 0);
        }
    }
};

VKDYNO_TEST(DetectorAgreementTest)

} // namespace vkdyno::test

#include "detector_agreement_test.moc"
