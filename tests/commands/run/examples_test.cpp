#include "base/names.h"
#include "support/small_shaders.h"
#include "support/workloads.h"

#include <QRegularExpression>

#include <numeric>

namespace vkdyno::test {

class ExamplesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aUsersNameNeverTakesOneOfOurColumns() {
        const SmallWorkload workload(
            smallShader("dst[i] = src[i] + 0 * (bound + tile)"),
            srcAndDst + "sizes = { registers = 7, device = 8 }\ntune = { bound = [1, 2], tile = [3] }");
        const Ran tuned = workload.tune();
        const Row& trial = tuned.log.table(tables::trials).records().front().row;
        for (const Row& row : {workload.run().result(), tuned.result(), trial}) {
            COMPARE_LIST(namesOf(row.withRole(Role::Size).fields), "registers_", "device_");
            QVERIFY(row.find("registers") && !row.number("registers"));
        }
        COMPARE_LIST(namesOf(trial.withRole(Role::Parameter).fields), "bound_", "tile");
        COMPARE_LIST(tuned.column(tables::parameters, "column"), "bound_", "tile");
    }

    void allAreVerified() {
        for (const std::string name : {"copy", "matmul", "blur", "nbody", "prefix_sum"}) {
            const Ran ran = runJob(RunOptions{{}, {{example(name + ".toml")}}});
            COMPARE_TEXT(ran.status() + ran.result().text("reason"), "verified");
            const Row result = ran.result();
            QVERIFY(result.number("low_us") <= result.number("median_us") &&
                    result.number("median_us") <= result.number("high_us"));
            QVERIFY(result.number("rounds") >= 5);
            QVERIFY(result.number("of_limit") > 0);
        }
    }

    void theHalfProductIsJudgedAgainstTheMatrixUnits() {
        const DeviceProfile device = chooseDevice({});
        const Ran ran = run(example("matmul_f16.toml"), {"TILES_M=2", "TILES_N=2"});
        if (device.matrixShapes.empty()) {
            QVERIFY(QString::fromStdString(ran.status() + ran.notes())
                        .contains(QRegularExpression("lacks VK_KHR_cooperative_matrix|glslang .* too old")));
            return;
        }
        COMPARE_TEXT(ran.status() + " " + ran.result().text("precision"), "verified fp16_matrix");
        QVERIFY(ran.log.table(tables::ceilings).records().front().row.number("fp16_matrix_peak") > 0);
        VERIFY_CONTAINS(run(example("matmul_f16.toml"), {"MATRIX_K=4", "SUBGROUPS_N=1"}).notes(),
                        "lacks matrices of 8x8x4 float16 into float32; it has 8x8x8");
    }

    void theMatrixProductAgreesWithTheHost() {
        constexpr std::size_t side = 37;
        const Ran ran = run(example("matmul.toml"), {"N=37", "local_size=16x4", "ROWS=4", "COLUMNS=2"});
        const Numbers a = ran.numbers("a");
        const Numbers b = ran.numbers("b");
        Numbers product(side * side);
        for (std::size_t index = 0; index < product.size(); ++index) {
            for (std::size_t k = 0; k < side; ++k) {
                product[index] += a[index / side * side + k] * b[k * side + index % side];
            }
        }
        COMPARE_NEAR(ran.numbers("c"), product, 1e-4);
        const double timeUs = ran.result().number("median_us").value();
        QCOMPARE(ran.result().number("gflop_per_s").value(), 2.0 * side * side * side / timeUs / 1000);
    }

    void theBlurAgreesWithTheHost() {
        constexpr int width = 70;
        constexpr int height = 9;
        const Ran ran = run(example("blur.toml"), {"W=70", "H=9", "radius=2"});
        COMPARE_TEXT(ran.status(), "verified");
        const Numbers source = ran.numbers("src");
        Numbers blurred(source.size());
        for (int index = 0; index < std::ssize(blurred); ++index) {
            double weights = 0;
            for (int y = -2; y <= 2; ++y) {
                for (int x = -2; x <= 2; ++x) {
                    const int texel = std::clamp(index / 4 / width + y, 0, height - 1) * width +
                                      std::clamp(index / 4 % width + x, 0, width - 1);
                    weights += std::exp(-0.5 * (x * x + y * y));
                    blurred[index] += std::exp(-0.5 * (x * x + y * y)) * source[4 * texel + index % 4];
                }
            }
            blurred[index] /= weights;
        }
        COMPARE_NEAR(ran.numbers("dst"), blurred, 0.75);
        QVERIFY(std::get<Figure>(*ran.result().find("gb_per_s")).origin == Origin::Counted);
    }

    void theBodiesAgreeWithTheHost() {
        constexpr std::size_t count = 100;
        const Ran ran = run(example("nbody.toml"), {"N=100"});
        const Numbers at = ran.numbers("bodies", "position");
        const Numbers masses = ran.numbers("bodies", "mass");
        Numbers velocities = ran.numbers("bodies", "velocity");
        for (std::size_t index = 0; index < 3 * count; ++index) {
            const double* own = &at[index / 3 * 3];
            for (std::size_t other = 0; other < count; ++other) {
                const double* its = &at[3 * other];
                const double distance =
                    std::hypot(std::hypot(its[0] - own[0], its[1] - own[1], its[2] - own[2]), 0.05);
                velocities[index] +=
                    0.1 * masses[other] * (its[index % 3] - own[index % 3]) / std::pow(distance, 3);
            }
        }
        COMPARE_NEAR(ran.numbers("moved", "velocity"), velocities, 1e-5);
        QCOMPARE(ran.numbers("moved", "id").back(), 99.0);
    }

    void thePrefixSumAgreesWithTheHost() {
        const Ran ran = run(example("prefix_sum.toml"), {"N=10007"});
        COMPARE_TEXT(ran.status(), "verified");
        Numbers sums = ran.numbers("values");
        std::partial_sum(sums.begin(), sums.end(), sums.begin());
        COMPARE_NEAR(ran.numbers("sums"), sums, 0);
    }
};

VKDYNO_TEST(ExamplesTest)

} // namespace vkdyno::test

#include "examples_test.moc"
