#include "pipelines/built_ins.h"
#include "pipelines/pipelines.h"
#include "setup/setup.h"
#include "support/faults.h"
#include "support/workloads.h"

namespace vkdyno::test {

class SmallDevicesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { enableFaultLayer(); }

    void everyRowIsVerifiedAtTheLeastLimits() {
        const PlayedDevice device("minimal");
        for (const BuiltIn& row : builtIns()) {
            COMPARE_TEXT(row.name + " " + runBothSides(row.name, 1, {}).verdict, row.name + " verified");
        }
    }

    void theLargeSizesFitTheLeastLimitsAndTheWidestSubgroups() {
        const PlayedDevice played("minimal");
        DeviceProfile device = chooseDevice({});
        device.type = "discrete";
        device.maxStorageBufferBytes = device.memoryBytes = std::uint64_t{1} << 34U;
        device.subgroupSize = device.maxSubgroupSize = 128;
        QCOMPARE(device.maxGroups[0], 65535U);
        Strings misfits;
        for (const BuiltIn& row : builtIns()) {
            const ChosenWorkload chosen = chooseWorkloads({{row.name}, {"large=1"}}).front();
            // Only the sizes of the inputs matter, and making gigabytes of them takes long.
            const auto workload = std::make_shared<Workload>(*chosen.workload);
            for (DataEntry& entry : workload->data) {
                if (entry.generate && !workload->deriveSizes && (entry.count || !entry.shape.empty())) {
                    entry.generate = [](const auto&, const auto&) { return Contents(); };
                }
            }
            const auto plan = [&] {
                Planner(problemsOf(workload, device).front(), chosen.shaders, device)
                    .plan(startingConfiguration(*workload));
            };
            if (const std::string error = errorOf(plan); error != "no error") {
                misfits.push_back(error);
            }
        }
        QVERIFY2(misfits.empty(), fmt::format("{}", fmt::join(misfits, "\n")).c_str());
    }
};

VKDYNO_TEST(SmallDevicesTest)

} // namespace vkdyno::test

#include "small_devices_test.moc"
