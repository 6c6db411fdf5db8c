#include "check/checker.h"
#include "jobs/device_choice.h"
#include "run/planner.h"
#include "support/workloads.h"
#include "workload/loader.h"

#include <cmath>
#include <random>

namespace vkdyno::test {
namespace {

enum class Spoiling { None, ScaledOutput, DroppedGroup, UntouchedBuffer, LostTerm, ScaledChange };

/// A problem for scaled_sums.comp, whose outputs are of about the size 2^exponent.
struct SumProblem {
    bool isHalf = false;
    bool sumsInHalves = false;
    bool isInPlace = false;
    int exponent = 0;
    int terms = 0;
    bool cancels = false;
    /// In place, the change over the value.
    double change = 1;
    double widthOfTerms = 1;

    std::string text() const {
        const double size = cancels ? 2 * std::sqrt(terms) : terms;
        const std::string start =
            isInPlace ? fmt::format(", fill = 'uniform(2^({0}) / 2, 2^({0}))'", exponent) : "";
        return fmt::format("shader = 'scaled_sums.comp'\nthreads = [256]\n"
                           "compile.defines = {{ STORED = '{}', HALF_SUMS = {:d}, IN_PLACE = {:d} }}\n"
                           "data.src = {{ count = {}, fill = 'uniform({}, {})' }}\n"
                           "data.first = {{ count = 256{} }}\ndata.second = {{ count = 256{} }}\n"
                           "values = {{ exponent = {}, terms = {}, weight = {} }}\n"
                           "tune = {{ reordered = [0, 1], fault = [0, 1, 2, 3, 4, 5] }}\n",
                           isHalf ? "float16_t" : "float", sumsInHalves, isInPlace, 256 * terms,
                           cancels ? -widthOfTerms : 0, widthOfTerms, start, start, exponent, terms,
                           change / size / widthOfTerms);
    }

    std::vector<Spoiling> spoilings() const {
        using enum Spoiling;
        std::vector<Spoiling> all{ScaledOutput, DroppedGroup, UntouchedBuffer};
        // A fault that moves no stored value by more than its rounding cannot be seen.
        const double leastSeen = (isHalf ? 0x1p-6 : 0x1p-17) * (sumsInHalves ? 2 : 1);
        all.insert(all.end(), change / terms >= leastSeen ? 1 : 0, LostTerm);
        all.insert(all.end(), isInPlace && !isHalf ? 1 : 0, ScaledChange);
        return all;
    }
};

} // namespace

class ToleranceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void catchesFaultsAndPassesRoundingAtEveryMagnitude_data() {
        QTest::addColumn<bool>("isHalf");
        QTest::addColumn<bool>("sumsInHalves");
        QTest::addColumn<bool>("isInPlace");
        for (const bool isInPlace : {false, true}) {
            const char* where = isInPlace ? "in place" : "apart";
            QTest::addRow("f32, %s", where) << false << false << isInPlace;
            QTest::addRow("f16, %s", where) << true << false << isInPlace;
            QTest::addRow("f16 sums, %s", where) << true << true << isInPlace;
        }
    }

    void catchesFaultsAndPassesRoundingAtEveryMagnitude() {
        QFETCH(bool, isHalf);
        QFETCH(bool, sumsInHalves);
        QFETCH(bool, isInPlace);
        const gpu::Device device(chooseDevice({}).index, false);
        StoragePool pool(device);
        StageShaders shaders;
        Pipelines kept;
        std::mt19937 generator(17);
        const auto draw = [&](int low, int high) {
            return low + static_cast<int>(generator() % (high - low + 1));
        };
        // From the least at which half of 2^exponent is a normal number, to the last with room for the sum.
        for (int exponent = isHalf ? -13 : -125; exponent <= (isHalf ? 15 : 126); ++exponent) {
            const SumProblem problem{.isHalf = isHalf,
                                     .sumsInHalves = sumsInHalves,
                                     .isInPlace = isInPlace,
                                     .exponent = exponent,
                                     .terms = draw(8, sumsInHalves ? 32 : 200),
                                     .cancels = draw(0, 1) == 1,
                                     .change = isInPlace ? std::ldexp(1.0, -draw(1, isHalf ? 3 : 10)) : 1,
                                     .widthOfTerms = draw(50, 150) / 100.0};
            const auto workload =
                std::make_shared<const Workload>(parseWorkload(problem.text(), fixture("checks/w.toml")));
            shaders = shaders.empty() ? readShaders(*workload) : shaders;
            const Planner planner(problemsOf(workload, device.profile()).front(), shaders, device.profile());
            Checker checker(planner.plan({0, 0}), device);
            const auto statusOf = [&](std::uint32_t reordered, Spoiling spoiling) {
                const auto runnable =
                    makeRunnable(planner.plan({reordered, static_cast<std::uint32_t>(spoiling)}), pool);
                kept = runnable->pipelines();
                const Finding finding = checker.checkInSearch(*runnable);
                return fmt::format("{} with fault {}: {}\n{}", toString(finding.status),
                                   static_cast<int>(spoiling), finding.reason, problem.text());
            };
            for (const std::uint32_t reordered : {0, 1}) {
                VERIFY_CONTAINS(statusOf(reordered, Spoiling::None), "verified with");
            }
            for (const Spoiling spoiling : problem.spoilings()) {
                VERIFY_CONTAINS(statusOf(draw(0, 1), spoiling), "wrong with");
            }
        }
    }
};

VKDYNO_TEST(ToleranceTest)

} // namespace vkdyno::test

#include "tolerance_test.moc"
