#include "commands/monitor/detector.h"
#include "commands/monitor/made_up_times.h"

namespace vkdyno::test {
namespace {

/// The samples at which the degradation flag goes up or down.
Numbers flagEdges(const Verdicts& verdicts) {
    Numbers edges;
    for (std::size_t index = 0; index < verdicts.anomalies.size(); ++index) {
        if (verdicts.anomalies[index] != (index == 0 ? 0 : verdicts.anomalies[index - 1])) {
            edges.push_back(static_cast<double>(index));
        }
    }
    return edges;
}

Numbers stepIndices(const Verdicts& verdicts) {
    Numbers indices;
    for (const ChangePoint& change : verdicts.changes) {
        indices.push_back(static_cast<double>(change.index));
    }
    return indices;
}

} // namespace

class DetectorTest : public QObject {
    Q_OBJECT

    Verdicts judge(const StreamReadings& readings, const MonitorRules& rules = {}) {
        detector_->reset();
        return detector_->step({readings}, rules).front();
    }

    /// The last sample's anomalies and recommendations.
    Numbers lastBits(const StreamReadings& readings, const MonitorRules& rules = {}) {
        const Verdicts verdicts = judge(readings, rules);
        return {verdicts.anomalies.back(), verdicts.recommendations.back()};
    }

    std::optional<gpu::Device> device_;
    std::optional<Detector> detector_;

private Q_SLOTS:
    void initTestCase() { detector_.emplace(device_.emplace(0), 1); }

    void flagsARegressionUntilItRecovers() {
        const Verdicts verdicts = judge({timesAtLevels({100, 110, 100, 300, 130, 100}, 150)});
        COMPARE_NUMBERS(stepIndices(verdicts), 150, 300, 450, 600, 750);
        COMPARE_NUMBERS(flagEdges(verdicts), 168, 318, 457, 767);
        COMPARE_NEAR((Numbers{verdicts.changes[0].ratio, verdicts.changes[2].ratio}), (Numbers{1.1, 3}),
                     0.02);
        COMPARE_NEAR((Numbers{verdicts.latest.medianUs, verdicts.latest.baselineUs}), Numbers(2, 100), 0.3);
        const Levels& whenRaised = verdicts.levels.at(168);
        COMPARE_NEAR((Numbers{whenRaised.medianUs, whenRaised.baselineUs}), (Numbers{110, 100}), 0.5);
    }

    void onlyALargeImprovementMovesTheBaseline() {
        const Verdicts dip = judge({timesAtLevels({100, 97, 100}, 150)});
        COMPARE_NUMBERS(stepIndices(dip), 150, 300);
        QVERIFY(flagEdges(dip).empty());
        const Verdicts gain = judge({timesAtLevels({100, 90, 100}, 150)});
        COMPARE_NUMBERS(flagEdges(gain), 319);
        COMPARE_NEAR(Numbers{gain.latest.baselineUs}, Numbers{90}, 0.3);
    }

    void driftRaisesTheFlagOnceAndIsNoChange() {
        for (const double rise : {0.06, 0.6}) {
            const Verdicts verdicts = judge({driftingTimes(rise)});
            QCOMPARE(flagEdges(verdicts).size(), 1U);
            QVERIFY(verdicts.changes.empty());
        }
        QVERIFY(flagEdges(judge({driftingTimes(0.04)})).empty());
    }

    void aSteadyGpuRaisesNothing() {
        for (const auto& [level, round] : {std::pair(1.935, 10), std::pair(6.1, 256)}) {
            const Verdicts verdicts =
                judge({steadyGpuTimes(level, 10'000, round)}, {.minThroughput = 0.8e6 / level});
            QVERIFY(verdicts.changes.empty());
            QCOMPARE(std::ranges::max(verdicts.anomalies) + std::ranges::max(verdicts.recommendations), 0.0);
        }
    }

    void aStepThatStandsOutIsConfirmedSooner() {
        const auto delayOf = [&](double level, double noise) {
            const Verdicts verdicts = judge({timesAtLevels({100, level}, 200, noise)});
            return verdicts.changes.size() == 1 && std::abs(verdicts.changes[0].index - 200) <= 1
                       ? verdicts.changes[0].detectedAt - 200
                       : 1000;
        };
        QVERIFY(delayOf(125, 0.004) < 20);
        QVERIFY(delayOf(102, 0.004) > 30 && delayOf(102, 0.004) < 48);
        QVERIFY(delayOf(110, 0.03) > delayOf(110, 0.004) && delayOf(110, 0.03) < 48);
    }

    void aBurstIsToldWithItsEndOrNotAtAll() {
        const auto stepsOfBurst = [&](double rise, std::ptrdiff_t length) {
            Numbers times = timesAtLevels({100}, 500, 0.002);
            std::for_each_n(times.begin() + 200, length, [&](double& time) { time *= rise; });
            return stepIndices(judge({times}));
        };
        QVERIFY(stepsOfBurst(1.2, 12).empty());
        COMPARE_NUMBERS(stepsOfBurst(1.2, 25), 200, 225);
        QVERIFY(stepsOfBurst(1.02, 25).empty());
        COMPARE_NUMBERS(stepsOfBurst(1.02, 50), 200, 250);
    }

    void aWanderingStreamNeedsALargerStep() {
        const auto stepsAfterWander = [&](double wander, double rise) {
            Numbers times = timesAtLevels({100}, 1200, 0.001);
            for (std::size_t index = 0; index < times.size(); ++index) {
                times[index] *= index < 880    ? 1 + wander * std::sin(static_cast<double>(index) / 28)
                                : index < 1000 ? 1
                                               : rise;
            }
            return stepIndices(judge({times}));
        };
        COMPARE_NUMBERS(stepsAfterWander(0, 1.02), 1000);
        QVERIFY(stepsAfterWander(0.04, 1.02).empty());
        COMPARE_NUMBERS(stepsAfterWander(0.04, 1.2), 1000);
    }

    void aStreamThatKeepsSwitchingIsFollowedFromAnyStart() {
        for (std::size_t start = 0; start < 64; start += 5) {
            Numbers times = timesAtLevels({100}, 1000, 0.01);
            for (std::size_t index = 0; index < times.size(); ++index) {
                times[index] *= (start + index) / 32 % 2 == 0 ? 1 : 1.5;
            }
            QVERIFY(judge({times}).changes.size() >= 26);
        }
    }

    void aHigherSensitivityFlagsMore() {
        const StreamReadings small{timesAtLevels({100, 101}, 100, 0.001)};
        QVERIFY(flagEdges(judge(small)).empty());
        COMPARE_NUMBERS(flagEdges(judge(small, {.sensitivity = 2})), 134);
        const StreamReadings noisy{timesAtLevels({100}, 500)};
        QVERIFY(judge(noisy, {.rule = MonitorRules::Rule::Sigma, .sensitivity = 2}).changes.size() >
                2 * judge(noisy, {.rule = MonitorRules::Rule::Sigma}).changes.size());
    }

    void gapsKeepTheirIndices() {
        Numbers times = timesAtLevels({100, 300}, 40);
        times.insert(times.begin() + 43, {NAN, 0, -1, INFINITY});
        times.insert(times.begin() + 10, 100, NAN);
        const Verdicts verdicts = judge({times});
        COMPARE_NUMBERS(stepIndices(verdicts), 140);
        QCOMPARE(verdicts.changes.front().detectedAt, 151);
    }

    void theSigmaRuleJudgesOneSampleAfterEqualTimings() {
        Numbers times(40, 93.152);
        times.insert(times.end(), {0, 372.608, 93.152});
        const Verdicts verdicts =
            judge({times}, {.rule = MonitorRules::Rule::Sigma, .forecast = MonitorRules::Forecast::Trend});
        COMPARE_NUMBERS(flagEdges(verdicts), 41, 42);
        COMPARE_NUMBERS(stepIndices(verdicts), 41);
        COMPARE_NUMBERS((Numbers{verdicts.recommendations[39], verdicts.recommendations[41]}), 0, 16);
        QVERIFY(std::isnan(verdicts.forecastsUs[15]));
        COMPARE_NEAR((Numbers{verdicts.forecastsUs[16], verdicts.forecastsUs[41]}),
                     (Numbers{93.152, 372.608 / (1 - 0.075)}), 1e-3);
    }

    void eachInputRaisesItsOwnBitsAndOnlyBeyondItsLimit() {
        struct Case {
            std::optional<double> StreamReadings::*input;
            double good;
            double bad;
            unsigned anomalies;
            unsigned recommendations;
        };
        using namespace anomaly;
        using namespace advice;
        for (const Case& one :
             {Case{&StreamReadings::memoryShare, 0.9, 0.91, memorySpike, useLessMemory},
              Case{&StreamReadings::utilisation, 0.3, 0.29, underutilisation, largerBatch},
              Case{&StreamReadings::cacheEfficiency, 0.5, 0.49, cacheThrashing,
                   enableCaching | improveLayout},
              Case{&StreamReadings::bandwidthShare, 0.95, 0.96, bandwidthSaturation, adjustBlockSize},
              Case{&StreamReadings::laneEfficiency, 0.75, 0.74, 0, adjustBlockSize},
              Case{&StreamReadings::occupancy, 0.25, 0.24, 0, moreParallelism}}) {
            StreamReadings readings{{100}};
            for (const std::optional<double> quiet :
                 {std::optional(one.good), std::optional<double>(NAN), {}}) {
                readings.*one.input = quiet;
                COMPARE_NUMBERS(lastBits(readings), 0, 0);
            }
            readings.*one.input = one.bad;
            COMPARE_NUMBERS(lastBits(readings), 1.0 * one.anomalies, 1.0 * one.recommendations);
        }
    }

    void limitsOnTimeNeedThreeSlowSamples() {
        const MonitorRules limits{.minThroughput = 9000, .maxLatencyUs = 150};
        Numbers times(30, 100);
        times.insert(times.end(), 2, 400);
        COMPARE_NUMBERS(lastBits({times}, limits), 0, 0);
        times.push_back(400);
        COMPARE_NUMBERS(lastBits({times}, limits), anomaly::degradation,
                        advice::reducePrecision | advice::switchAlgorithm);
        COMPARE_NUMBERS(lastBits({times}, {.maxLatencyUs = 150}), 0, advice::switchAlgorithm);
        times.insert(times.end(), 3, 120);
        COMPARE_NUMBERS(lastBits({times}, limits), anomaly::degradation, 0);
        COMPARE_NUMBERS(lastBits({.timesUs = {100}, .shared = true}), anomaly::degradation, 0);
    }

    void aFlagHoldsNearItsLimitAndFollowsNewRules() {
        detector_->reset();
        Numbers flags;
        for (const auto& [share, limit] : std::vector<std::pair<double, double>>{
                 {0.89, 0.9}, {0.91, 0.9}, {0.89, 0.9}, {0.87, 0.9}, {0.87, 0.8}, {0.87, 0.95}}) {
            flags.push_back(
                detector_->step({{.timesUs = {100}, .memoryShare = share}}, {.maxMemory = limit})[0]
                    .anomalies[0]);
        }
        COMPARE_NUMBERS(flags, 0, 2, 2, 0, 2, 0);
    }

    void theForecastWithTheLeastErrorIsUsed() {
        using enum MonitorRules::Forecast;
        Numbers alternating = timesAtLevels({100}, 1500, 0.001);
        for (std::size_t index = 0; index < alternating.size(); index += 2) {
            alternating[index] *= 1.1;
        }
        const Verdicts learnt = judge({alternating});
        QVERIFY(learnt.forecast == Network && learnt.networkError < 0.01 && learnt.trendError > 0.09);
        COMPARE_NEAR(Numbers{learnt.forecastsUs.back()}, Numbers{110}, 1);
        QVERIFY(judge({alternating}, {.forecast = Trend}).forecast == Trend);

        Numbers wave;
        for (int index = 0; index < 600; ++index) {
            wave.push_back(100 + 10 * std::sin(index / 40.0));
        }
        const Verdicts smooth = judge({wave});
        QVERIFY(smooth.trendError < std::min(smooth.lastError, smooth.networkError));
        QVERIFY(smooth.forecast == Trend);
        QCOMPARE(smooth.forecastsUs.back(), judge({wave}, {.forecast = Trend}).forecastsUs.back());

        Numbers stairs;
        for (int index = 0; index < 600; ++index) {
            stairs.push_back(index / 25 % 2 == 0 ? 100 : 150);
        }
        const Verdicts stepped = judge({stairs});
        QVERIFY(stepped.lastError < std::min(stepped.trendError, stepped.networkError));
        QVERIFY(stepped.forecast == Last);
        QCOMPARE(stepped.forecastsUs.back(), stairs.back());
    }

    void oneWildSampleCountsAsAnErrorOfAtMostItself() {
        Numbers times(27, 100);
        times.back() = 1e-6;
        COMPARE_NEAR(Numbers{judge({times}).lastError}, Numbers{0.1}, 1e-6);
    }

    void knowsNothingBeforeItsFirstSample() {
        const Verdicts verdicts = judge({});
        QVERIFY(verdicts.anomalies.empty() && verdicts.forecast == MonitorRules::Forecast::Trend);
        for (const double figure :
             {verdicts.latest.medianUs, verdicts.latest.baselineUs, verdicts.latest.meanThroughput,
              verdicts.lastError, verdicts.trendError, verdicts.networkError}) {
            QVERIFY(std::isnan(figure));
        }
    }
};

VKDYNO_TEST(DetectorTest)

} // namespace vkdyno::test

#include "detector_test.moc"
