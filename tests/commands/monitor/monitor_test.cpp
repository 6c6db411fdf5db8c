#include "base/names.h"
#include "commands/monitor/event_log.h"
#include "commands/monitor/stream_gauges.h"
#include "commands/monitor/tables.h"
#include "report/report.h"
#include "setup/setup.h"
#include "support/programs.h"
#include "support/workloads.h"

namespace vkdyno::test {
namespace {

Ran monitor(const std::string& workload, MonitorOptions options, const Strings& settings = {}) {
    options.choice = {{workload}, settings};
    options.seconds = options.seconds.value_or(0.4);
    return runJob(options);
}

/// Whether the bit is set in that column of any sample.
bool everHas(const Ran& ran, const std::string& column, unsigned bit) {
    return std::ranges::any_of(ran.column(tables::monitor, column),
                               [&](const std::string& sum) { return (std::stoul(sum) & bit) != 0; });
}

Figure lastTelemetry(const Ran& ran, const std::string& column) {
    return std::get<Figure>(*ran.log.table(tables::telemetry).records().back().row.find(column));
}

std::string allOf(const Ran& ran, const char* table, const std::string& column) {
    return fmt::format("{}", fmt::join(ran.column(table, column), "\n"));
}

/// A copy of 8,000 bytes in 100 us, on a device that moves 0.1 GB/s.
struct GaugedCopy {
    DeviceProfile profile = [] {
        DeviceProfile device = chooseDevice({});
        device.probed[aspects::copyBandwidth] = 0.1;
        return device;
    }();
    gpu::Device device{profile.index};
    OwnKernel kernel{device, example("copy.toml"), {{"N", 250}}};
    StreamGauges gauges{kernel.runnable(), {}, profile};

    StreamInputs after(const std::optional<gpu::Activity>& activity, double now = 1) {
        gauges.addRound(now, {Numbers(1000, 100)}, 1);
        gauges.endSpan(now, activity, 1);
        return gauges.inputs();
    }
};

} // namespace

class MonitorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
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

    void whatTheDeviceDoesNotTellIsUnavailableAndRaisesNothing() {
        const Ran ran = monitor(example("one_field.toml"), {.rules = {.minUtilisation = 0}});
        for (const char* column : {"occupancy", "clock_mhz", "power_w", "temperature_c"}) {
            QVERIFY2(!lastTelemetry(ran, column).available(), column);
        }
        QVERIFY(!everHas(ran, "anomalies", anomaly::memorySpike | anomaly::underutilisation));
        QVERIFY(!everHas(ran, "recommendations", advice::moreParallelism));
        QVERIFY(lastTelemetry(ran, "bandwidth_share").origin == Origin::Modelled);
        // Its 8 MiB of particles, and the small buffers beside them.
        const Figure used = lastTelemetry(ran, "memory_used");
        QVERIFY(used.value > 8 << 20);
        QVERIFY(chooseDevice({}).features.contains("VK_EXT_memory_budget")
                    ? used.origin == Origin::Measured
                    : used.origin == Origin::Modelled && used.value < 32 << 20);
    }

    void memoryIsCountedForAsLongAsItLives() {
        const gpu::Device device(chooseDevice({}).index);
        if (device.profile().features.contains("VK_EXT_memory_budget")) {
            QSKIP("this driver counts its own memory");
        }
        std::optional<gpu::Buffer> buffer(std::in_place, device, gpu::BufferDescription{1 << 20});
        QCOMPARE(device.memoryUse().usedBytes, 1 << 20);
        buffer.reset();
        QCOMPARE(device.memoryUse().usedBytes, 0);
    }

    void pacedRunsUnderuseTheDevice() {
        const Ran ran = monitor(fixture("tuning/effort.toml"), {.seconds = 0.9, .intervalSeconds = 0.2});
        QVERIFY(ran.result().number("samples") <= 5);
        QVERIFY(everHas(ran, "anomalies", anomaly::underutilisation));
        VERIFY_CONTAINS(allOf(ran, tables::events, "text"), "underutilisation: the device is at work ");
        VERIFY_CONTAINS(ran.notes(), "use a larger batch: the device is at work ");
    }

    void thresholdsRaiseTheirFlagsWithTheEvidence() {
        const Ran ran = monitor(fixture("tuning/effort.toml"),
                                {.rules = {.minThroughput = 1e9, .maxMemory = 1e-9, .maxLatencyUs = 0.001}});
        VERIFY_CONTAINS(allOf(ran, tables::events, "text"), "runs/s, under the least of 1000000000 runs/s");
        VERIFY_CONTAINS(allOf(ran, tables::events, "text"), "memory spike: ");
        const Strings advised = ran.column(tables::advice, "title");
        QCOMPARE(std::ranges::count(advised, "Reduce precision"), 1);
        QCOMPARE(std::ranges::count(advised, "Use less memory"), 1);
        COMPARE_TEXT(ran.column(tables::advice, "tunable").at(0), "1");
        VERIFY_CONTAINS(monitor("buffer", {.rules = {.maxMemory = 90}}).status(), "write 0.9 for 90%");
    }

    void lanesAndCacheUseAreCounted() {
        const Ran small = monitor(example("copy.toml"), {}, {"N=64", "local_size=2"});
        QCOMPARE(lastTelemetry(small, "lane_efficiency"), Figure::counted(2.0 / 32, ""));
        VERIFY_CONTAINS(small.notes(), "of the lanes have work");
        QVERIFY(lastTelemetry(monitor(fixture("slow/odd_and_even.toml"), {}), "lane_efficiency").value <
                0.51);
        const Ran wasteful = monitor(example("one_field.toml"), {});
        QCOMPARE(lastTelemetry(wasteful, "cache_efficiency"), Figure::counted(2.0 / 9, ""));
        QVERIFY(everHas(wasteful, "anomalies", anomaly::cacheThrashing));
    }

    void rulesChangeWhileItRuns() {
        Mailbox mailbox;
        std::stop_source stop;
        int rounds = 0;
        const auto onRecord = [&](const Record& record) {
            if (record.table == tables::monitor && ++rounds == 3) {
                mailbox.revised =
                    std::make_shared<Assignments>(Job(MonitorOptions{.rules = {.maxMemory = 0}}).arguments);
            } else if (rounds == 5) {
                stop.request_stop();
            }
        };
        const Ran ran = runJob(MonitorOptions{{}, {{"buffer"}}},
                               {.stop = stop.get_token(), .mailbox = &mailbox, .onRecord = onRecord});
        for (const Record& round : ran.log.table(tables::monitor).records()) {
            QCOMPARE(
                (static_cast<unsigned>(round.findSeries("anomalies")->values[0]) & anomaly::memorySpike) != 0,
                round.round > 3);
        }
    }

    void autoTuneAdoptsOnlyWhatIsVerifiedAndFaster() {
        const auto tuned = [](const std::string& workload, const Strings& settings) {
            std::stop_source stop;
            const auto onRecord = [&](const Record& record) {
                if (contains(Strings{"retuned", "kept"}, record.row.text("kind"))) {
                    stop.request_stop();
                }
            };
            return runJob(MonitorOptions{.choice = {{fixture(workload)}, settings},
                                         .seconds = 60,
                                         .rules = {.minThroughput = 1e9},
                                         .autoTune = true},
                          {.stop = stop.get_token(), .onRecord = onRecord});
        };
        const Ran faster = tuned("tuning/effort.toml", {"EFFORT=40,1"});
        VERIFY_CONTAINS(allOf(faster, tables::events, "text"), "auto-tune adopted EFFORT=1");
        COMPARE_TEXT(faster.result().text("configuration"), "EFFORT=1 FIT=1");
        VERIFY_CONTAINS(faster.notes(), "auto-tune adopted EFFORT=1");
        const Ran wrong = tuned("tuning/shortcut.toml", {"MODE=0,2"});
        COMPARE_TEXT(wrong.result().text("configuration"), "MODE=0");
        VERIFY_CONTAINS(allOf(wrong, tables::events, "text"), "auto-tune kept MODE=0: none of 2 trials");
    }

    void countersReplaceTheModel() {
        GaugedCopy copy;
        const StreamInputs modelled = copy.after(std::nullopt);
        COMPARE_NUMBERS((Numbers{modelled.throughput.value, modelled.bandwidthShare.value}), 0.08, 0.8);
        QVERIFY(modelled.bandwidthShare.origin == Origin::Modelled && !modelled.cacheEfficiency.available());
        // Busy for half of the span, in which four times the needed bytes moved.
        const StreamInputs counted = copy.after(gpu::Activity{0.2, 0.3, 0.5, 32e6});
        COMPARE_NUMBERS(
            (Numbers{counted.cacheEfficiency.value, counted.bandwidthShare.value, counted.occupancy.value}),
            0.25, 3.2, 0.6);
        QVERIFY(counted.bandwidthShare.origin == Origin::Measured);
        QCOMPARE(copy.after(gpu::Activity{0.2, 0.3, 0.01, 1e3}, 3).cacheEfficiency.value, 1.0);
        QVERIFY(!copy.after(gpu::Activity{0.2, 0.3, 0.01, 32e6}, 5).cacheEfficiency.available());
        copy.gauges.forgetCounters();
        QVERIFY(!copy.gauges.inputs().occupancy.available());
    }

    void aFlickeringFlagIsOneSpellAndASlowdownNamesTheClock() {
        EventLog eventLog({}, false);
        const Verdicts verdicts{.anomalies = {0, 1, 0, 1, 0, 0, 1},
                                .recommendations = Numbers(7),
                                .levels = std::vector<Levels>(7),
                                .changes = {{1, 3, 1.25}}};
        const DeviceInputs device{.clockMhz = Figure::measured(1600, "MHz"),
                                  .powerW = Figure::measured(700, "W"),
                                  .highestClockMhz = 2000,
                                  .heldDownBy = "the power cap",
                                  .isThrottled = true};
        const StreamInputs stream;
        const MonitorRules rules;
        Ran ran;
        eventLog.addRound(
            verdicts, {0, 0.1, 0.2, 0.9, 1.5, 2, 2.1}, device,
            [&](std::size_t) { return Evidence{5, 1, {}, stream, device, rules}; },
            [&](Record record) { ran.log.append(std::move(record)); });
        COMPARE_LIST(ran.column(tables::events, "kind"), "throttled", "raised", "slower", "cleared",
                     "raised");
        COMPARE_LIST(ran.column(tables::events, "elapsed_s"), "0", "0.1", "0.1", "2", "2.1");
        COMPARE_TEXT(ran.column(tables::events, "text")[2],
                     "runs take 25% more time from sample 1; the clock is 1600 MHz, down from 2000, held "
                     "down by the power cap, at 700 W");
        QVERIFY(!eventLog.takeDegradation());
    }

    void aQuietRunHasEventsWithTheColumnsOfALoudOne() {
        const Ran loud = monitor("buffer", {.rules = {.maxMemory = 0}});
        RunLog quiet;
        quiet.append(RunHeader::of(loud.log).toRecord());
        declareTables(quiet);
        for (const char* table : {tables::events, tables::advice}) {
            std::array<std::string, 2> texts;
            writeReport(loud.log, table, Format::Csv, chartsOf,
                        [&](std::string_view text) { texts[0] += text; });
            writeReport(quiet, table, Format::Csv, chartsOf,
                        [&](std::string_view text) { texts[1] += text; });
            COMPARE_TEXT(texts[1], texts[0].substr(0, texts[0].find('\n') + 1));
        }
    }

    void anIntervalTakesItsUnit() {
        const Scratch scratch;
        for (const char* interval : {"0.016", "16ms"}) {
            const Finished finished = cli({"monitor", "buffer", "--seconds", "0.05", "--interval", interval,
                                           "--table", "options", "--format", "csv"},
                                          scratch.path(), {"LC_ALL=de_DE.UTF-8"});
            VERIFY_CONTAINS(finished.out, ",0.05,0.016,");
        }
    }
};

VKDYNO_TEST(MonitorTest)

} // namespace vkdyno::test

#include "monitor_test.moc"
