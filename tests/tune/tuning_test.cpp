#include "support/workloads.h"

namespace vkdyno::test {
namespace {

Ran tune(const std::string& workload, const Strings& settings = {}, TuneOptions options = {}) {
    options.choice = {{workload}, settings};
    return runJob(options);
}

} // namespace

class TuningTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyKindOfParameterReachesTheShader() {
        Numbers results = run(fixture("tuning/knobs.toml")).numbers("results");
        results.pop_back();
        COMPARE_NUMBERS(results, 64, 7, 2, 3, 4, 5, 6);
        results = run(fixture("tuning/knobs.toml"), {"local_size=[32, 1]", "UNROLL=8", "constant_9=11"})
                      .numbers("results");
        results.pop_back();
        COMPARE_NUMBERS(results, 32, 4, 8, 3, 11, 5, 6);
    }

    void constantsWithOneIdMoveTogether() {
        COMPARE_NUMBERS(run(fixture("tuning/twin_constants.toml")).numbers("results"), 32, 32, 4);
        for (const char* setting : {"WIDTH=16", "local_size=16", "0=16"}) {
            COMPARE_NUMBERS(run(fixture("tuning/twin_constants.toml"), {setting}).numbers("results"), 16, 16,
                            8);
        }
    }

    void aConfigurationIsNeverReportedThatDidNotRun() {
        for (const char* rival : {"local_size=16", "constant_0=16"}) {
            const Ran ran = run(fixture("tuning/twin_constants.toml"), {"WIDTH=64", rival});
            VERIFY_CONTAINS(ran.status(), "'WIDTH' cannot be 64");
        }
        COMPARE_NUMBERS(run(fixture("tuning/twin_constants.comp"), {"WIDTH=64", "N=128"}).numbers("results"),
                        64, 64, 2);
    }

    void badTrialsHaveAReasonAndNeverWin() {
        const Ran ran = tune(fixture("tuning/shortcut.toml"));
        QCOMPARE(ran.outcome.ending, Ending::Fine);
        COMPARE_LIST(ran.column(tables::trials, "MODE"), "0", "2", "3", "4", "1");
        COMPARE_LIST(ran.column(tables::trials, "status"), "verified", "wrong", "failed", "failed",
                     "verified");
        const Strings reasons = ran.column(tables::trials, "reason");
        VERIFY_CONTAINS(reasons[1], "results[0] is");
        VERIFY_CONTAINS(reasons[2], "shortcut.comp:7:");
        VERIFY_CONTAINS(reasons[3], "maxComputeSharedMemorySize");

        const Strings times = ran.column(tables::trials, "median_us");
        const bool lastWins = std::stod(times[4]) < std::stod(times[0]);
        COMPARE_TEXT(times[1], "");
        COMPARE_LIST(ran.column(tables::trials, "best_us"), times[0], times[0], times[0], times[0],
                     times[lastWins ? 4 : 0]);
        COMPARE_TEXT(ran.result().text("configuration"), lastWins ? "MODE=1" : "MODE=0");
        VERIFY_CONTAINS(ran.notes(), "checked only against the outputs of the starting configuration");
        VERIFY_CONTAINS(ran.notes(),
                        "5 configurations to choose from (1 break a requirement, 1 are skipped as slow)");
    }

    void theSearchGoesOnIfTheStartFails() {
        COMPARE_LIST(tune(fixture("tuning/shortcut.toml"), {"MODE=3,0"}).column(tables::trials, "status"),
                     "failed", "verified");
    }

    void aShaderThatNeverCompilesIsBadInput() {
        const Ran ran = tune(fixture("tuning/shortcut.toml"), {"MODE=3"});
        QCOMPARE(ran.outcome.ending, Ending::BadInput);
        QCOMPARE(ran.outcome.where.line, 7);
    }

    void theOrderIsSeededAndTheBudgetHolds() {
        const auto order = [](std::uint64_t seed) {
            return tune(fixture("tuning/knobs.toml"), {"UNROLL=1,2,3,4,5,6,7,8"},
                        {.budget = 4, .strategy = "random", .seed = seed})
                .column(tables::trials, "configuration");
        };
        const Strings first = order(1);
        QCOMPARE(std::set(first.begin(), first.end()).size(), 4U);
        QVERIFY(first == order(1));
        QVERIFY(first != order(2));
    }

    void aStopKeepsTheTrialsSoFar() {
        std::stop_source stop;
        JobChannel channel{.stop = stop.get_token()};
        channel.onRecord = [&](const Record& record) {
            if (record.table == tables::trials) {
                stop.request_stop();
            }
        };
        const Ran ran = runJob(TuneOptions{{}, {{fixture("tuning/shortcut.toml")}}}, channel);
        QCOMPARE(ran.outcome.ending, Ending::Interrupted);
        COMPARE_LIST(ran.column(tables::trials, "MODE"), "0");
        COMPARE_TEXT(ran.result().text("configuration"), "MODE=0");
    }
};

VKDYNO_TEST(TuningTest)

} // namespace vkdyno::test

#include "tuning_test.moc"
