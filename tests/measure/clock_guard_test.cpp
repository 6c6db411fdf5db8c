#include "measure/explanation.h"
#include "support/workloads.h"

namespace vkdyno::test {
namespace {

/// A GPU whose clock behaves as an H100's: a fifth of its speed, with no jitter, until it has worked for a
/// while.
struct SimulatedGpu {
    double rampUs = 300'000;
    double busyUs = 0;
    /// After how many of the workload's batches the clock sinks again.
    std::set<int> sinksAfter;
    /// The share of its speed that a hot device keeps.
    double throttle = 1;
    /// The share of the time that goes to another process.
    double stolen = 0;

    double speed() const { return (busyUs < rampUs ? 0.2 : 1) * throttle; }
    std::optional<gpu::DriverClock> reading() const { return gpu::DriverClock{2000 * speed(), 2000}; }
};

class SimulatedKernel : public Runnable {
public:
    SimulatedKernel(SimulatedGpu& device, double warmUs, bool isWorkload)
        : device_(device), warmUs_(warmUs), isWorkload_(isWorkload) {}

    void reset() override {}
    void submit(const Batch& batch) override { samples_ = batch.samples; }
    Contents read(const std::string& /*name*/) override { return {}; }

    Timings wait() override {
        Timings timings;
        if (isWorkload_ && device_.sinksAfter.contains(batches_)) {
            device_.busyUs = 0;
        }
        for (std::uint32_t sample = 0; sample < samples_; ++sample) {
            const bool isFirstDispatch = isWorkload_ && batches_ == 0;
            timings.samplesUs.push_back((isFirstDispatch ? 50 : 1) * warmUs_ / device_.speed());
            timings.spanUs += timings.samplesUs.back() / (1 - device_.stolen);
            device_.busyUs += timings.samplesUs.back();
        }
        ++batches_;
        return timings;
    }

private:
    SimulatedGpu& device_;
    double warmUs_;
    bool isWorkload_;
    std::uint32_t samples_ = 0;
    int batches_ = 0;
};

struct SimulatedBench {
    SimulatedGpu device;
    bool driverTells = false;
    SimulatedKernel reference{device, 70, false};
    SimulatedKernel workload{device, 158, true};
    ClockGuard guard{reference, [this] { return driverTells ? device.reading() : std::nullopt; }};
    std::vector<Round> rounds;

    Measurement take(bool guarded = true) {
        rounds.clear();
        return measure(workload, {.guard = guarded ? &guard : nullptr,
                                  .onRound = [this](const Round& round) { rounds.push_back(round); }})
            .value();
    }
};

} // namespace

class ClockGuardTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anIdleClockIsSteadyAndWrongWithoutTheGuard() {
        const Measurement measurement = SimulatedBench().take(false);
        QCOMPARE(measurement.medianUs, 790.0);
        QCOMPARE(measurement.spread, 0.0);
    }

    void warmsUpByTimeAndDiscardsTheFirstDispatch() {
        SimulatedBench bench;
        const Measurement measurement = bench.take();
        QCOMPARE(measurement.medianUs, 158.0);
        COMPARE_TEXT(toString(measurement.clock), "steady");
        QVERIFY(measurement.warnings.empty());
        QCOMPARE(measurement.rounds, 6U);
        QCOMPARE(std::ranges::max(bench.rounds.front().samplesUs), 158.0);
    }

    void raisesTheClockAgainAfterAPause() {
        SimulatedBench bench;
        bench.take();
        bench.device.busyUs = 0;
        QCOMPARE(bench.take().medianUs, 158.0);
        QCOMPARE(bench.rounds.back().attempt, 1);
    }

    void measuresAgainIfTheClockSinksMeanwhile() {
        SimulatedBench bench{{.sinksAfter = {3}}};
        const Measurement measurement = bench.take();
        QCOMPARE(measurement.intervalUs.high, 158.0);
        COMPARE_TEXT(toString(measurement.clock), "steady");
        QCOMPARE(bench.rounds.back().attempt, 2);
    }

    void measuresAgainIfTheClockRisesLate() {
        SimulatedBench bench{{.rampUs = 570'000}};
        QCOMPARE(bench.take().intervalUs.high, 158.0);
    }

    void givesUpAfterThreeMoreAttemptsAndSaysSo() {
        SimulatedBench bench{{.sinksAfter = {1, 3, 5, 7}}};
        const Measurement measurement = bench.take();
        QCOMPARE(bench.rounds.back().attempt, 4);
        COMPARE_TEXT(toString(measurement.clock), "unsteady");
        VERIFY_CONTAINS(measurement.warnings.at(0), "would not hold");
    }

    void waitsLongerWhileTheDriverReportsAnIdleClock() {
        SimulatedBench slow{{.rampUs = 1'500'000}, true};
        QCOMPARE(slow.take().medianUs, 158.0);
        SimulatedBench stuck{{.rampUs = 1e12}, true};
        const Measurement measurement = stuck.take();
        VERIFY_CONTAINS(measurement.warnings.at(0), "400 of 2000 MHz");
    }

    void warnsOfAClockThatSettlesLower() {
        SimulatedBench bench;
        bench.take();
        bench.device.throttle = 0.9;
        const Measurement measurement = bench.take();
        VERIFY_CONTAINS(measurement.warnings.at(0), "10% below what it was earlier");
    }

    void theIdleTimeIsTakenOnceTheClockHasSunkAndDoesNotRaiseIt() {
        SimulatedBench bench;
        bench.take();
        int readings = 0;
        const auto sinksInTime = [&] {
            bench.device.busyUs = ++readings < 3 ? bench.device.busyUs : 0;
            return bench.device.reading();
        };
        const IdleTime idle = timeFromIdle(bench.workload, sinksInTime, {.guard = &bench.guard});
        QCOMPARE(idle.timeUs.value, 790.0);
        QCOMPARE(idle.clockMhz.value, 400.0);
        QCOMPARE(readings, 4);
    }

    void warnsOfAnotherProcess() {
        const Measurement measurement = SimulatedBench{{.stolen = 0.5}}.take();
        COMPARE_TEXT(toString(measurement.clock), "shared");
        VERIFY_CONTAINS(measurement.warnings.at(0), "another process");
    }
};

VKDYNO_TEST(ClockGuardTest)

} // namespace vkdyno::test

#include "clock_guard_test.moc"
