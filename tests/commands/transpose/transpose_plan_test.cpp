#include "commands/transpose/banks.h"
#include "commands/transpose/stand_alone.h"
#include "made_up_tensors.h"
#include "support/workloads.h"

namespace vkdyno::test {
namespace {

TransposePlan planOnGpu(const char* shape, const char* perm, const DeviceProfile& gpu = madeUpGpu()) {
    return planTransposition(Transposition::parse(shape, perm, {}), DeviceModel::of(gpu), 16);
}

std::string fusedForm(const char* shape, const char* perm) {
    const TransposePlan plan = planOnGpu(shape, perm);
    return fmt::format("{} by {}: {}", fmt::join(plan.fused.extents.rbegin(), plan.fused.extents.rend(), " "),
                       fmt::join(plan.fused.perm(), " "), toString(plan.which));
}

/// A staged tile of floats with one element in each access.
Tiling tilingOf(const Axes& axes, const Shape& blocks) {
    Tiling tiling{blocks, Runs::of(axes, blocks, axes.inputOrder()), Runs::of(axes, blocks, axes.outputOrder),
                  true, 32};
    tiling.pitch = tiling.writes.length;
    tiling.grid = gridFor(axes, tiling, 0);
    return tiling;
}

} // namespace

class TransposePlanTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fusesAxesAndNamesTheCase() {
        COMPARE_TEXT(fusedForm("1,1", "1,0"), "1 by 0: copy");
        COMPARE_TEXT(fusedForm("5,1,7,1", "3,0,2,1"), "35 by 0: copy");
        COMPARE_TEXT(fusedForm("5,6,4,8", "1,0,2,3"), "5 6 32 by 1 0 2: rows");
        COMPARE_TEXT(fusedForm("5,6,31", "1,0,2"), "5 6 31 by 1 0 2: short-rows");
        COMPARE_TEXT(fusedForm("4,8,1,5,7", "3,4,2,0,1"), "32 35 by 1 0: tile");
        COMPARE_TEXT(fusedForm("8,8,8,8", "3,2,1,0"), "8 8 8 8 by 3 2 1 0: disjoint");
        COMPARE_TEXT(fusedForm("200,17,17", "0,2,1"), "200 17 17 by 0 2 1: overlap");
    }

    void readsListsAsPeopleWriteThem() {
        for (const char* shape : {"4,3,2", " 4 3  2 ", "4x3x2", "4 × 3 × 2", "(4, 3, 2)", "[4, 3, 2,]"}) {
            COMPARE_TEXT(Transposition::parse(shape, "-1, 0, 1", ElementType::named("Float16")).title(),
                         "f16 (4, 3, 2) by (2, 0, 1)");
        }
    }

    void namesWhatIsWrongWithTheInput() {
        const std::vector<std::array<const char*, 3>> cases{
            {"4,0,2", "0,1,2", "axis 1 of the shape has the extent 0"},
            {"4,-3", "0,1", "has the extent -3"},
            {"4,,2", "0,1", "the shape '4,,2' is not a list of whole numbers"},
            {"4,2.5", "0,1", "not a list of whole numbers"},
            {"4,3,2", "0,1", "has 2 axes, and the shape has 3"},
            {"4,3,2", "0,1,1", "names axis 1 twice"},
            {"4,3,2", "1,2,3", "names axis 3; it must name each of the shape's axes, 0 to 2, once"},
            {"1,1,1,1,1,1,1,1,1,1,1,1,1", "0", "at most 12"},
            {"65536,16385", "1,0", "is too large: it takes 4 GiB"},
            {"4294967296,4294967296,2", "2,1,0", "is too large"}};
        for (const auto& input : cases) {
            VERIFY_CONTAINS(errorOf([&] { planOnGpu(input[0], input[1]); }), input[2]);
        }
        VERIFY_CONTAINS(errorOf([] { ElementType::named("f24"); }),
                        "no element type 'f24'; choose one of u8");
    }

    void everyPlanFitsItsDeviceAndIsRanked() {
        std::mt19937 generator(3);
        for (std::size_t turn = 0; turn < 600; ++turn) {
            DeviceProfile gpu = madeUpGpu();
            gpu.subgroupSize = 4U << turn % 6;
            gpu.maxInvocations = turn % 4 == 0 ? 128 : 1024;
            gpu.maxSharedBytes = 16384U << generator() % 3;
            gpu.probed[aspects::cacheSector] = 32 << generator() % 3;
            const Transposition transposition =
                madeUpTransposition(generator, 1 + generator() % 12, std::exp2(generator() % 28),
                                    std::array{"u8", "f16", "f32", "f64", "c128"}.at(turn % 5));
            const TransposePlan plan = planTransposition(transposition, DeviceModel::of(gpu), 1000);
            double earlierUs = 3 + 2 * static_cast<double>(transposition.bytes()) / 800e3;
            for (const auto& [tiling, prediction] : plan.candidates) {
                QVERIFY(tiling.threads <= gpu.maxInvocations);
                QVERIFY(tiling.slots() * plan.axes.elementBytes <= gpu.maxSharedBytes);
                QVERIFY(tiling.groups() >= tiling.tiles(plan.axes));
                QVERIFY(prediction.laneEfficiency > 0 && prediction.laneEfficiency <= 1);
                QVERIFY(prediction.sectors >= 1 && prediction.occupancy <= 1.0 &&
                        prediction.deviceFill <= 1.0);
                QVERIFY(prediction.timeUs >= std::exchange(earlierUs, *prediction.timeUs));
            }
        }
    }

    void countsLanesAndSectors() {
        const DeviceModel gpu = DeviceModel::of(madeUpGpu());
        const auto figuresOf = [&](const Axes& axes, const Shape& blocks) {
            const Prediction prediction = predict(axes, tilingOf(axes, blocks), 1, gpu);
            return Numbers{prediction.laneEfficiency, prediction.sectors};
        };
        COMPARE_NUMBERS(figuresOf({4, {64, 64}, {1, 0}}, {32, 32}), 1, 1);
        // 40 elements take two subgroups, and a run of 5 floats touches 1.5 sectors where it fills 5/8.
        COMPARE_NUMBERS(figuresOf({4, {25, 8}, {1, 0}}, {5, 8}), 40.0 / 64, (2.4 + 1) / 2);
        // The second block has half of its elements to itself.
        COMPARE_NUMBERS(figuresOf({4, {48, 32}, {1, 0}}, {32, 32}), 0.75, (4.0 / 3 + 1) / 2);
    }

    void padsAColumnOutOfOneBank() {
        const Axes axes{4, {64, 64}, {1, 0}};
        Tiling tiling = tilingOf(axes, {32, 32});
        QCOMPARE(padAgainstConflicts(axes, 32, tiling), 1.0);
        QCOMPARE(tiling.pitch, 33);
    }

    void predictsFromTheProbedFigures() {
        const auto timeOn = [](const DeviceProfile& gpu) {
            return planOnGpu("8192,8192", "1,0", gpu).candidates.front().prediction.timeUs;
        };
        DeviceProfile gpu = madeUpGpu();
        QVERIFY(DeviceModel::of(gpu).assumed.empty());
        const double usualUs = timeOn(gpu).value();
        gpu.probed[aspects::copyBandwidth] /= 2;
        QVERIFY(std::abs(timeOn(gpu).value() / usualUs - 2) < 0.1);
        gpu = madeUpGpu();
        gpu.computeUnits = 1;
        QVERIFY(timeOn(gpu) > 2 * usualUs);
        gpu.probed.clear();
        QVERIFY(!timeOn(gpu));
        QVERIFY(!planOnGpu("8192,8192", "1,0", gpu).candidates.front().prediction.occupancy);
    }

    void onlySmallElementsInOddRowsGoToARoomierComputeQueue() {
        DeviceProfile gpu = madeUpGpu();
        const auto workloadOf = [&](const char* shape, const char* type) {
            const TransposePlan plan = planTransposition(
                Transposition::parse(shape, "1,0", ElementType::named(type)), DeviceModel::of(gpu), 1);
            return standAloneFiles(plan, plan.candidates.front().tiling).at(standAloneNames[1]);
        };
        const std::string queue = "queue = \"compute\"";
        QVERIFY(workloadOf("901,1103", "f16").find(queue) == std::string::npos);
        gpu.probed[aspects::sharedOnComputeQueue] = 2 * *gpu.probedFigure(aspects::sharedPerUnit);
        VERIFY_CONTAINS(workloadOf("901,1103", "f16"), queue);
        QVERIFY(workloadOf("900,1104", "f16").find(queue) == std::string::npos);
        QVERIFY(workloadOf("901,1103", "f32").find(queue) == std::string::npos);
    }
};

VKDYNO_TEST(TransposePlanTest)

} // namespace vkdyno::test

#include "transpose_plan_test.moc"
