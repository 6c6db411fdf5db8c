#include "base/names.h"
#include "execute/ring_runnable.h"
#include "pipelines/pipelines.h"
#include "pipelines/recipes.h"
#include "setup/setup.h"

namespace vkdyno::test {

class DataflowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theBlurSpreadsImpulses() {
        Array impulses = Array::zeros(ScalarType::Float32, {7, 7});
        impulses.set(0, 1);
        impulses.set(4 * 7 + 4, 1);
        Numbers expected(impulses.size());
        for (const std::size_t index : {24, 25, 26, 31, 32, 33, 38, 39, 40, 8}) {
            expected[index] = 1.0 / 9;
        }
        expected[0] = 4.0 / 9;
        expected[1] = 2.0 / 9;
        expected[7] = 2.0 / 9;
        for (const char* id : {"image-blur", "image-blur-borrowed"}) {
            const BothSides both = runBothSides(id, 1, {"S=7"}, {{"input", impulses}});
            for (const NamedArrays* side : both.sides()) {
                COMPARE_NEAR(numbersOf(side->at("output")), expected, 1e-6);
            }
        }
    }

    void theCallersImageOutlivesThePipelineAndHoldsTheInput() {
        const gpu::Device device(chooseDevice({}).index);
        const Plan plan = startingPlan({{"image-blur-borrowed"}}, device.profile());
        const DataPlan& planned = *findNamed(plan.data, "image");
        const auto image = std::make_shared<gpu::Image>(device, planned.imageDescription());
        {
            StoragePool pool(device);
            pool.lend(planned, image);
            makeRunnable(plan, pool)->run();
        }
        QCOMPARE(image.use_count(), 1);
        QVERIFY(gpu::Transfer(device).download(*image, planned.image->whole()) ==
                uniformArray({128, 128}, 0, 1).bytes);
    }

    void onlyTheBorrowedRowIsLentAnImageInANormalRun() {
        const gpu::Device device(chooseDevice({}).index);
        for (const std::string id : {"image-blur", "image-blur-borrowed"}) {
            const Plan plan = startingPlan({{id}}, device.profile());
            const DataPlan& planned = *findNamed(plan.data, "image");
            StoragePool pool(device);
            makeRunnable(plan, pool)->run();
            QCOMPARE(pool.lentImage(planned).get() == pool.borrow(planned)->image(),
                     id == "image-blur-borrowed");
            QVERIFY(!plan.usesHostClock());
        }
    }

    void theHybridGivesTheKnownSum() {
        const BothSides both = runBothSides("hybrid");
        for (const NamedArrays* side : both.sides()) {
            COMPARE_NEAR(numbersOf(side->at("sum")), Numbers{85781.21}, 0.05);
        }
        COMPARE_LIST(run("hybrid").column(tables::stages, "stage"), "affine", "host_clamp", "partial_sums",
                     "total");
    }

    void theHybridFollowsAChangedInput() {
        const Array changed = arrayOf({-3, 0, 1, 9}, {4});
        const BothSides both = runBothSides("hybrid", 1, {"N=4"}, {{"input", changed}});
        for (const NamedArrays* side : both.sides()) {
            COMPARE_NUMBERS(numbersOf(side->at("sum")), 12);
        }
        const gpu::Device device(chooseDevice({}).index);
        StoragePool pool(device);
        const auto runnable = makeRunnable(startingPlan({{"hybrid"}, {"N=4"}}, device.profile()), pool);
        runnable->run();
        QVERIFY(runnable->read("sum").array().at(0) != 12);
        runnable->write("input", changed.bytes);
        runnable->run();
        COMPARE_NUMBERS(numbersOf(runnable->read("sum").array()), 12);
    }

    void theHybridTimesItsHostStage() {
        const gpu::Device device(chooseDevice({}).index);
        StoragePool pool(device);
        Plan plan = startingPlan({{"hybrid"}}, device.profile());
        QVERIFY(plan.usesHostClock());
        const auto slowed = std::make_shared<Workload>(*plan.problem.workload);
        slowed->stages[1].host->call = [](auto /*input*/, auto /*output*/) { QTest::qSleep(20); };
        plan.problem.workload = slowed;
        const auto runnable = makeRunnable(plan, pool);
        QVERIFY(runnable->run({.samples = 2}).samplesUs.at(1) >= 20'000);
        QVERIFY(runnable->run({.byStage = true}).stagesUs.at(1).at(0) >= 20'000);
    }

    // A run shows its last three frames, so these runs show all 32.
    void theRingsFormulaHoldsForEveryFrame() {
        constexpr std::size_t length = 257;
        for (const std::size_t frames : {3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 32}) {
            const BothSides both = runBothSides("async-ring", 1, {fmt::format("FRAMES={}", frames)});
            Numbers expected(3 * length);
            for (std::size_t frame = frames - 3; frame < frames; ++frame) {
                const auto slot = static_cast<std::uint32_t>(frame % 3);
                const Numbers input = numbersOf(uniformArray({length}, -1, 1, dataSeed + slot));
                const auto number = static_cast<double>(frame);
                for (std::size_t index = 0; index < length; ++index) {
                    expected[slot * length + index] = (number + 1) * input[index] - number;
                }
            }
            for (const NamedArrays* side : both.sides()) {
                COMPARE_NEAR(numbersOf(side->at("output")), expected, 1e-4);
            }
        }
        VERIFY_CONTAINS(run("async-ring", {"FRAMES=2"}).status(), "FRAMES must be at least 3");
    }

    // Large frames take the device longer to run than the host to submit.
    void theRingHasThreeFramesInFlight() {
        const gpu::Device device(chooseDevice({}).index);
        StoragePool pool(device);
        const auto runnable =
            makeRunnable(startingPlan({{"async-ring"}, {"large=1"}}, device.profile()), pool);
        QVERIFY(runnable->plan().usesHostClock());
        runnable->run();
        QCOMPARE(dynamic_cast<RingRunnable&>(*runnable).mostInFlight(), 3);
    }

    void everyConfigurationIsRightAtAnUnevenSize() {
        for (const auto& [id, size, configurations] :
             {std::tuple("image-blur", "S=45", 6), std::tuple("image-blur", "S=262", 6),
              std::tuple("hybrid", "N=5004", 8), std::tuple("plugin", "N=5004", 8),
              std::tuple("async-ring", "LENGTH=2051", 6)}) {
            COMPARE_TEXT(checkEveryConfiguration({{id}, {size}}), fmt::format("{} verified", configurations));
        }
    }
};

VKDYNO_TEST(DataflowTest)

} // namespace vkdyno::test

#include "dataflow_test.moc"
