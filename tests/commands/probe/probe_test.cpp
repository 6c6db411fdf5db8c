#include "commands/probe/parts.h"
#include "setup/setup.h"
#include "support/programs.h"
#include "support/workloads.h"

#include <QRegularExpression>

namespace vkdyno::test {
namespace {

double firstCountIn(OwnKernel& kernel, const Variables& settings, const std::string& data) {
    GpuRunnable& runnable = kernel.change(settings);
    runnable.run();
    return runnable.read(data).array().at(0).real();
}

/// A user whose cache folder starts empty.
struct NewUser {
    Scratch home;

    Path cache() const { return home.path("vkdyno/ceilings.ini"); }

    Finished runCopy() const {
        return onceProbed([&] {
            return cli({"run", example("copy.toml"), "--set", "N=65536"}, home.path(),
                       {"XDG_CACHE_HOME=" + home.path().string()});
        });
    }

    void editCache(const QString& pattern, const QString& replacement) const {
        writeFile(cache(), QString::fromStdString(contentsOf(cache()))
                               .replace(QRegularExpression(pattern), replacement)
                               .toStdString());
    }

    /// Which rates a probe is sure enough of to keep depends on how busy the machine is.
    void setRates(const QString& lines) const {
        editCache("(copy_bandwidth|fp32_peak|unsure_probes)=.*\n", "");
        editCache("]\n", "]\nfp32_peak=5678\n" + lines + "\n");
    }
};

} // namespace

class ProbeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFigureIsMeasuredOrSaysWhyNot() {
        const Ran ran = runJob(ProbeOptions());
        COMPARE_TEXT(ran.outcome.error, "");
        std::map<std::string, Row> rows;
        for (const Record& record : ran.log.table(tables::probe).records()) {
            const Row& row = record.row;
            QVERIFY(rows.emplace(row.text("aspect"), row).second);
            const bool hasNoValue =
                row.text("confidence") == "inconclusive" || row.text("confidence") == "unavailable";
            QVERIFY2(hasNoValue ? !row.number("value") && !row.text("note").empty() : row.number("value") > 0,
                     row.text("aspect").c_str());
            QVERIFY(!row.number("low") ||
                    (row.number("low") <= row.number("value") && row.number("value") <= row.number("high")));
            // A busy machine may spoil a timing, but never a kernel's own check.
            QVERIFY2(!QString::fromStdString(row.text("note"))
                          .contains(QRegularExpression("wrong sum|did not|ended early")),
                     row.text("note").c_str());
        }
        for (const char* aspect : {"launch_cost",
                                   "copy_bandwidth",
                                   "read_bandwidth",
                                   "write_bandwidth",
                                   "shared_read_bandwidth",
                                   "uniform_read_bandwidth",
                                   "image_read_bandwidth",
                                   "host_to_device",
                                   "device_to_host",
                                   "fp16_peak",
                                   "fp32_peak",
                                   "fp64_peak",
                                   "int32_peak",
                                   "threads_per_unit",
                                   "shared_per_unit",
                                   "l1_size",
                                   "memory_latency",
                                   "cache_line",
                                   "cache_sector",
                                   "subgroup_width",
                                   "registers_per_thread"}) {
            QVERIFY2(rows.contains(aspect), aspect);
        }
        COMPARE_TEXT(rows["compute_units"].text("confidence"), "unavailable");
        QCOMPARE(rows["subgroup_width_reported"].number("value"), chooseDevice({}).subgroupSize);
        QVERIFY(ran.log.table(tables::curves).rowCount() > 50);
    }

    void theArithmeticKernelNoticesWrongOrMissingWork() {
        const gpu::Device device(chooseDevice({}).index);
        OwnKernel kernel(device, ":/shaders/probe/multiply_add.toml", {{"THREADS", 8}, {"IN_ROUND", 8}});
        QCOMPARE(firstCountIn(kernel, {}, "faults"), 0);
        QCOMPARE(firstCountIn(kernel, {{"one", 0.5}}, "faults"), 8);
        // Past lavapipe's budget of iterations, where a loop ends silently.
        const double rounds = firstCountIn(kernel, {{"one", 1}, {"ROUNDS", 70'000}}, "marks");
        QCOMPARE(rounds == 70'000, firstCountIn(kernel, {}, "faults") == 0);
    }

    void theChaseIsOneCycleThroughEverySlot() {
        const gpu::Device device(chooseDevice({}).index);
        OwnKernel kernel(device, ":/shaders/probe/chase.toml");
        for (const std::uint32_t slots : {8, 37, 1000}) {
            GpuRunnable& runnable = kernel.change({{"SLOTS", slots}, {"SLOT", 128}, {"PIECE", 32}});
            runnable.run();
            const Array chain = runnable.read("chain").array();
            const auto start = static_cast<std::uint32_t>(runnable.read("end").array().at(1).bits());
            std::set<std::uint32_t> visited;
            std::uint32_t address = start;
            std::uint32_t toNeighbour = 0;
            while (visited.insert(address / 32).second) {
                const std::uint32_t next = chain.as<std::uint32_t>()[address];
                toNeighbour += next / 32 == address / 32 + 1 ? 1 : 0;
                address = next;
            }
            QCOMPARE(visited.size(), slots);
            QCOMPARE(address, start);
            QVERIFY(toNeighbour < 8);
        }
    }

    void theCensusCountsTheGroupsThatRunAtOnce() {
        // Lavapipe runs one group on each of its threads.
        Bench bench(chooseDevice({}).index);
        Prober prober(bench, {}, [](const Record&) {});
        probeResidency(prober, 1);
        const double groups = prober.figures().at(aspects::groupsPerUnit);
        QVERIFY(groups >= 1 && groups <= std::thread::hardware_concurrency());
        QVERIFY(prober.figures().at(aspects::sharedPerUnit) >= bench.device().profile().maxSharedBytes);
        QVERIFY(!prober.figures().contains(aspects::registersPerUnit));
    }

    void aStoppedProbeKeepsWhatItHas() {
        std::stop_source stop;
        const Ran ran = runJob(ProbeOptions(), {.stop = stop.get_token(),
                                                .onRecord = [&](const Record&) { stop.request_stop(); }});
        QCOMPARE(static_cast<int>(ran.outcome.ending), 130);
        COMPARE_LIST(ran.column(tables::probe, "aspect"), "launch_cost");
    }

    void ceilingsAreProbedOnceForEachDeviceAndDriver() {
        const NewUser user;
        VERIFY_CONTAINS(user.runCopy().out, "of the limit that memory sets (2 MiB at ");
        QVERIFY(QString::fromStdString(contentsOf(user.cache()))
                    .contains(QRegularExpression("copy_bandwidth=[0-9]|unsure_probes=1")));
        user.setRates("copy_bandwidth=1234");
        VERIFY_CONTAINS(user.runCopy().out, "2 MiB at 1234 GB/s");
        user.editCache("Mesa", "Older");
        QVERIFY(user.runCopy().out.find("1234 GB/s") == std::string::npos);
        user.setRates("copy_bandwidth=nan");
        VERIFY_CONTAINS(user.runCopy().out, "of the limit that memory sets");
    }

    void anUnsureProbeIsRepeatedButNotForEver() {
        const NewUser user;
        user.runCopy();
        user.setRates("copy_bandwidth=1234\nunsure_probes=3");
        VERIFY_CONTAINS(user.runCopy().out, "2 MiB at 1234 GB/s");
        user.setRates("copy_bandwidth=1234\nunsure_probes=1");
        QVERIFY(user.runCopy().out.find("1234 GB/s") == std::string::npos);
    }

    void aCacheThatCannotBeWrittenCostsOnlyTime() {
        const NewUser user;
        user.home.write("vkdyno", "a file where the folder should be");
        const Finished finished = user.runCopy();
        QCOMPARE(finished.exitCode, 0);
        VERIFY_CONTAINS(finished.out, "of the limit");
        VERIFY_CONTAINS(finished.err, "every job probes the device again");
    }

    void explainingAddsStagesAndMakesNothingUp() {
        const Ran ran = runJob(RunOptions{.choice = {{example("prefix_sum.toml")}}, .explain = true});
        VERIFY_CONTAINS(ran.notes(), "its stages take: blocks ");
        COMPARE_TEXT(RunHeader::of(ran.log).mainTable, tables::explain);
        QCOMPARE(ran.column(tables::explain, "of_limit"), ran.column(tables::results, "of_limit"));
        for (const char* column : {"measured_occupancy", "dram_bytes", "idle_us", "registers", "occupancy"}) {
            COMPARE_LIST(ran.column(tables::explain, column), "");
        }
        COMPARE_LIST(ran.column(tables::stages, "shared_bytes"), "1024", "1024", "0");
    }
};

VKDYNO_TEST(ProbeTest)

} // namespace vkdyno::test

#include "probe_test.moc"
