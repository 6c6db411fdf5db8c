#include "monitor/detector.h"
#include "support/workloads.h"

#include <random>

namespace vkdyno::test {

class DetectorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void flagsARegressionUntilItRecovers() {
        const gpu::Device device(0, false);
        std::mt19937 generator(1);
        std::lognormal_distribution<> noise(0, 0.005);
        Numbers times;
        for (const double level : {100, 110, 100, 300, 100}) {
            std::generate_n(std::back_inserter(times), 150, [&] { return level * noise(generator); });
        }
        const Verdicts verdicts = Detector(device, 1).step({{times}}, {}).front();
        Numbers indices;
        Numbers flags;
        for (const ChangePoint& change : verdicts.changes) {
            indices.push_back(static_cast<double>(change.index));
            flags.push_back(verdicts.anomalies.at(change.index + 100));
        }
        COMPARE_NUMBERS(indices, 150, 300, 450, 600);
        COMPARE_NUMBERS(flags, 1, 0, 1, 0);
        COMPARE_NEAR((Numbers{verdicts.levelUs, verdicts.baselineUs, verdicts.forecastsUs.back()}),
                     Numbers(3, 100), 1);
    }
};

VKDYNO_TEST(DetectorTest)

} // namespace vkdyno::test

#include "detector_test.moc"
