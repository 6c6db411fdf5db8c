#include "commands/compare/tables.h"
#include "support/faults.h"
#include "support/small_shaders.h"

namespace vkdyno::test {
namespace {

/// On the simulated GPU it takes MICROS microseconds at the highest clock, whatever MODE is.
SmallWorkload costing(int microseconds, bool isMemoryBound = false, const std::string& rest = "") {
    return {smallShader(fmt::format("dst[i] = src[i] + float(i == {} + MICROS) + 0 * MODE",
                                    isMemoryBound ? "0xFA300000u" : "0xFA200000u")),
            fmt::format("{}groups = [16]\ncompile.defines.MICROS = {}\nwork = {{ bytes = {} }}\n{}",
                        srcAndDst, microseconds, isMemoryBound ? "1e5" : "0, flops = 1e7", rest)};
}

double figureOf(const Ran& ran, const Column& column) {
    return ran.result().number(column).value_or(NAN);
}

Row compared(const std::string& a, const std::string& b, bool expectsFailure) {
    CompareOptions options{.a = {a}, .b = {b}};
    options.device.isolate = false;
    const Ran ran = runJob(options);
    if (!ran.outcome.error.empty() || (ran.outcome.ending != Ending::Fine) != expectsFailure) {
        return {{{columns::verdict, "an unexpected ending: " + ran.outcome.error + ran.notes()}}};
    }
    return ran.log.table(tables::comparisons).records().front().row;
}

std::string saved(const SmallWorkload& workload, const std::string& traits, int seed = 1) {
    const PlayedDevice device(traits, seed);
    const Path session = workload.scratch.path(fmt::format("{}{}.vkdyno", traits, seed));
    RunOptions options{.choice = {{workload.file}}};
    options.device.isolate = false;
    JobChannel channel;
    channel.session = session;
    runJob(options, channel);
    return session;
}

/// Empty if each lies within that share of its expected value.
std::string relativeMismatch(const Numbers& got, const Numbers& expected, double share) {
    const bool isClose =
        std::ranges::equal(got, expected, [&](double a, double b) { return std::abs(a / b - 1) <= share; });
    return isClose ? "" : fmt::format("{}, expected {}", fmt::join(got, " "), fmt::join(expected, " "));
}

#define COMPARE_CLOSE(actual, expected, share) COMPARE_TEXT(relativeMismatch(actual, expected, share), "")

void addEveryClock() {
    QTest::addColumn<QString>("traits");
    for (const char* traits :
         {"gpu,boost", "gpu,cap", "gpu,low", "gpu,neighbour", "gpu,cap,silent", "gpu,cap,neighbour"}) {
        QTest::newRow(traits) << traits;
    }
}

} // namespace

class SimulatedClocksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        enableFaultLayer();
        qputenv("XDG_CACHE_HOME", cache_.path().c_str());
        const PlayedDevice device("gpu");
        const Ran ran = costing(1000).run();
        COMPARE_TEXT(ran.result().text(columns::clock), "steady");
        COMPARE_CLOSE(Numbers{figureOf(ran, columns::medianUs)}, Numbers{1000}, 2e-3);
        trueShares_ = {figureOf(ran, columns::ofLimit),
                       figureOf(costing(1000, true).run(), columns::ofLimit)};
    }

    void theShareOfTheLimitIsTrue_data() { addEveryClock(); }

    void theShareOfTheLimitIsTrue() {
        QFETCH(QString, traits);
        const PlayedDevice device(traits.toStdString());
        for (const bool isMemoryBound : {false, true}) {
            const double share = figureOf(costing(1000, isMemoryBound).run(), columns::ofLimit);
            COMPARE_CLOSE(Numbers{share / trueShares_.at(isMemoryBound ? 1 : 0)}, Numbers{1}, 0.03);
        }
    }

    void ceilingsThatWereProbedAtALowClockHoldAtAHighOne() {
        const Scratch cache;
        qputenv("XDG_CACHE_HOME", cache.path().c_str());
        for (const char* traits : {"gpu,cap", "gpu"}) {
            const PlayedDevice device(traits);
            for (const bool isMemoryBound : {false, true}) {
                const double share = figureOf(costing(1000, isMemoryBound).run(), columns::ofLimit);
                COMPARE_CLOSE(Numbers{share / trueShares_.at(isMemoryBound ? 1 : 0)}, Numbers{1}, 0.05);
            }
        }
        qputenv("XDG_CACHE_HOME", cache_.path().c_str());
    }

    void aCappedRunGivesBothRatesWithItsClockAndCause() {
        const PlayedDevice device("gpu,cap");
        const Ran ran = costing(1000).run();
        COMPARE_TEXT(ran.result().text(columns::clock), "throttled");
        COMPARE_TEXT(ran.result().text(columns::heldDownBy), "the power cap");
        COMPARE_CLOSE((Numbers{figureOf(ran, columns::medianUs), figureOf(ran, columns::burstUs),
                               figureOf(ran, columns::clockMhz)}),
                      (Numbers{1335, 1000, 1570}), 0.015);
        VERIFY_CONTAINS(ran.notes(), "of 2100 MHz, held down by the power cap");
        COMPARE_TEXT(ran.column(tables::samples, "held_down_by").back(), "the power cap");
    }

    void aLockedClockIsAGoodMeasurement() {
        const PlayedDevice device("gpu,low");
        const Row row = costing(1000).run().result();
        COMPARE_LIST(
            (Strings{row.text(columns::clock), row.text(columns::heldDownBy), row.text(columns::warnings)}),
            "throttled", "a clock setting", "");
        QCOMPARE(row.number(columns::clockMhz), 1200);
        QVERIFY(!row.number(columns::burstUs));
    }

    void aRegressionFailsTheGateAndNoChangePassesIt_data() { addEveryClock(); }

    void aRegressionFailsTheGateAndNoChangePassesIt() {
        QFETCH(QString, traits);
        const SmallWorkload before = costing(3000);
        const SmallWorkload after = costing(3300);
        COMPARE_TEXT(
            compared(saved(before, traits.toStdString()), saved(after, traits.toStdString(), 2), true)
                .text(columns::verdict),
            "slower");
        const PlayedDevice device(traits.toStdString());
        COMPARE_TEXT(compared(before.file, after.file, true).text(columns::verdict), "slower");
        COMPARE_TEXT(compared(before.file, before.file, false).text(columns::verdict), "same");
    }

    void aLowerClockWidensTheIntervalAndHidesNoLargerChange() {
        const SmallWorkload workload = costing(1000);
        const std::string fast = saved(workload, "gpu");
        const Row same = compared(fast, saved(workload, "gpu,low"), false);
        COMPARE_TEXT(same.text(columns::verdict), "unclear");
        COMPARE_CLOSE((Numbers{*same.number(columns::ratioLow), *same.number(columns::ratioHigh)}),
                      (Numbers{1, 1.75}), 0.01);
        const SmallWorkload slower = costing(3000);
        COMPARE_TEXT(compared(fast, saved(slower, "gpu,low"), true).text(columns::verdict), "slower");
    }

    void equalConfigurationsTie_data() { addEveryClock(); }

    void equalConfigurationsTie() {
        QFETCH(QString, traits);
        const PlayedDevice device(traits.toStdString());
        const Ran ran = costing(1000, false, "tune.MODE = [0, 1, 2, 3, 4, 5, 6, 7]").tune();
        const Strings times = ran.column(tables::trials, "median_us");
        QCOMPARE(times.size(), 8U);
        for (const std::string& time : times) {
            COMPARE_CLOSE(Numbers{std::stod(time)}, Numbers{std::stod(times.front())}, 0.025);
        }
        QCOMPARE(figureOf(ran, columns::ties), ran.column(tables::finalists, "role").size() - 1);
        QVERIFY(figureOf(ran, columns::ties) >= 5);
    }

    void theEnergyOfARunIsItsPowerTimesItsTime() {
        const auto explained = [](const SmallWorkload& workload, const char* traits) {
            const PlayedDevice device(traits);
            RunOptions options{.choice = {{workload.file}}, .explain = true};
            options.device.isolate = false;
            return runJob(options);
        };
        const Ran ran = explained(costing(2000), "gpu");
        const Row row = ran.log.table(tables::explain).records().front().row;
        COMPARE_CLOSE(Numbers{row.number(columns::joules).value_or(0)}, Numbers{0.6}, 0.05);
        VERIFY_CONTAINS(ran.notes(), "W for the whole board");
    }

    void aSlowerConfigurationWinsIfItTakesLessEnergy() {
        const SmallWorkload workload(
            smallShader("dst[i] = src[i] + float(i == (MODE == 0 ? 0xFA200000u + 2000 : "
                        "MODE == 1 ? 0xFA300000u + 3000 : 0xFA300000u + 5000))"),
            srcAndDst + "groups = [16]\ntune.MODE = [0, 1, 2]");
        const auto tuned = [&](const char* traits, const char* objective) {
            const PlayedDevice device(traits);
            TuneOptions options{.choice = {{workload.file}}, .objective = objective};
            options.device.isolate = false;
            JobChannel channel;
            channel.session = workload.scratch.path("s.vkdyno");
            return runJob(options, channel);
        };
        COMPARE_TEXT(tuned("gpu", "time").result().text(columns::configuration), "MODE=0");
        for (const char* isResumed : {"0", "1"}) {
            const Ran ran = tuned("gpu", "energy");
            COMPARE_TEXT(ran.column(tables::trials, "resumed").back(), isResumed);
            COMPARE_TEXT(ran.result().text(columns::configuration), "MODE=1");
            COMPARE_CLOSE((Numbers{figureOf(ran, columns::joules), figureOf(ran, columns::speedup)}),
                          (Numbers{0.45, 2.0 / 3}), 0.05);
            VERIFY_CONTAINS(ran.notes(), "of its energy");
            const Chart chart = tuneCommand().charts(ran.log).at(1);
            QCOMPARE(chart.layers.at(0).trace->size(), 2);
            QCOMPARE(chart.layers.at(1).trace->size(), 3);
        }
        VERIFY_CONTAINS(tuned("gpu,hog", "energy").outcome.error, "another process uses the GPU");
        VERIFY_CONTAINS(tuned("gpu,silent", "energy").outcome.error, "does not count energy");
    }

    void onATrueGpuATrialThatStraysIsFoundAtItsLine() {
        const PlayedDevice device("gpu");
        const SmallWorkload workload(
            smallShader("tile[i % 64 + MODE] = src[i]; barrier(); dst[i] = tile[i % 64 + MODE]",
                        "layout(binding = 1) buffer D { float dst[]; }; shared float tile[65];"),
            srcAndDst + "tune.MODE = [0, 2, 1]");
        const Ran ran = workload.tune();
        COMPARE_TRIALS(ran, "verified", "unsafe", "verified");
        VERIFY_CONTAINS(ran.column(tables::trials, "reason")[1], "s.comp:8: out-of-bounds");
    }

    void onlyWholeSamplesCountBesideANeighbour() {
        const PlayedDevice device("gpu,neighbour");
        for (const auto& [microseconds, share] : {std::pair(50, 0.012), {3900, 0.6}}) {
            const Ran ran = costing(microseconds).run();
            COMPARE_TEXT(ran.result().text(columns::clock), "steady");
            COMPARE_CLOSE(Numbers{figureOf(ran, columns::medianUs) / microseconds}, Numbers{1}, 0.002);
            COMPARE_CLOSE(Numbers{figureOf(ran, columns::interrupted) / share}, Numbers{1}, 0.4);
        }
    }

    void aRunThatIsNeverWholeIsSharedAndItsIntervalHoldsTheTruth() {
        for (const char* traits : {"gpu,neighbour", "gpu,hog"}) {
            const PlayedDevice device(traits);
            const Ran ran = costing(30'000).run();
            COMPARE_TEXT(ran.result().text(columns::clock), "shared");
            QCOMPARE(figureOf(ran, columns::interrupted), 1);
            QVERIFY(figureOf(ran, columns::lowUs) < 30'300 && figureOf(ran, columns::highUs) > 30'000);
        }
    }

    void stagesAndPassesHaveTimesWithIntervals() {
        const PlayedDevice device("gpu,neighbour");
        const SmallWorkload workload = costing(0);
        const Ran ran = run(workload.scratch.write("loop.toml", srcAndDst + R"(stages = [
            { name = "long", shader = "s.comp", groups = [16], compile.defines.MICROS = 2000 },
            { name = "short", shader = "s.comp", groups = [16], compile.defines.MICROS = 100, repeat = 3 }])"));
        for (const char* column : {"median_us", "low_us", "high_us"}) {
            Numbers times;
            for (const char* table : {tables::stages, tables::passes}) {
                std::ranges::transform(ran.column(table, column), std::back_inserter(times),
                                       [](const std::string& text) { return std::stod(text); });
            }
            COMPARE_CLOSE(times, (Numbers{2000, 300, 100, 100, 100}), 0.005);
        }
        COMPARE_LIST(ran.column(tables::passes, "pass"), "0", "1", "2");
    }

    void unevenDispatchesStayClearOfTheWatchdog() {
        const PlayedDevice device("gpu");
        const SmallWorkload workload = costing(0);
        const Ran ran = run(workload.scratch.write("long.toml", srcAndDst + R"(stages = [
            { name = "short", shader = "s.comp", groups = [16], compile.defines.MICROS = 1, repeat = 100 },
            { name = "long", shader = "s.comp", groups = [16], compile.defines.MICROS = 50000, repeat = 16 }])"));
        COMPARE_TEXT(ran.status(), "unchecked");
        COMPARE_CLOSE(Numbers{figureOf(ran, columns::medianUs)}, Numbers{800'100}, 0.005);
    }

    void theMonitorTellsAWanderingThrottledClockAsOneState() {
        const PlayedDevice device("gpu,cap");
        const SmallWorkload workload = costing(300);
        MonitorOptions options{.choice = {{workload.file}}, .seconds = 3};
        options.device.isolate = false;
        const Ran ran = runJob(options);
        const Strings kinds = ran.column(tables::events, "kind");
        QCOMPARE(std::ranges::count(kinds, "throttled"), 1);
        QVERIFY2(figureOf(ran, columns::changes) <= 1,
                 fmt::format("{}", fmt::join(ran.column(tables::events, "text"), "\n")).c_str());
        COMPARE_TEXT(ran.result().text(columns::heldDownBy), "the power cap");
        COMPARE_CLOSE(Numbers{figureOf(ran, columns::clockMhz)}, Numbers{1570}, 0.015);
    }

    void aClockThatSinksIsNotBlamedOnTheAlgorithm() {
        const PlayedDevice device("gpu,dozing");
        const SmallWorkload workload = costing(3000);
        MonitorOptions options{.choice = {{workload.file}}, .seconds = 3};
        options.device.isolate = false;
        const Ran ran = runJob(options);
        const std::string events = fmt::format("{}", fmt::join(ran.column(tables::events, "text"), "\n"));
        VERIFY_CONTAINS(events, "degradation: runs take 18.");
        VERIFY_CONTAINS(events, "the clock is 345 MHz");
        QCOMPARE(std::ranges::count(ran.column(tables::advice, "title"), "Switch algorithm"), 0);
    }

private:
    Scratch cache_;
    /// Of a kernel that arithmetic bounds, and of one that memory does.
    Numbers trueShares_;
};

VKDYNO_TEST(SimulatedClocksTest)

} // namespace vkdyno::test

#include "simulated_clocks_test.moc"
