#include "support/workloads.h"
#include "workload/fill.h"

#include <numeric>

namespace vkdyno::test {
namespace {

Numbers filled(Fill::Kind kind, const Strings& arguments, ScalarType type, std::uint32_t components = 1,
               const char* name = "a") {
    Fill fill{kind};
    for (const std::string& argument : arguments) {
        fill.arguments.push_back(Expression::parse(argument, {}));
    }
    const DataShape shape{Layout::packed(type, components), 40'000 / components};
    const Array array = shape.unpack(generateFill(shape, resolveFills({fill}, shape, Scope()), name)).array();
    return numbersOf(array);
}

Numbers meanAndDeviation(const Numbers& values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::reduce(values.begin(), values.end()) / count;
    return {mean, std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / count -
                            mean * mean)};
}

} // namespace

class FillTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void followsItsDistribution() {
        COMPARE_NEAR(meanAndDeviation(filled(Fill::Kind::Uniform, {"2", "4"}, ScalarType::Float32)),
                     (Numbers{3, 0.57735}), 0.01);
        COMPARE_NEAR(meanAndDeviation(filled(Fill::Kind::Normal, {"-1", "2"}, ScalarType::Float64)),
                     (Numbers{-1, 2}), 0.04);
        const Numbers integers = filled(Fill::Kind::Integers, {"-2", "3"}, ScalarType::Int8);
        QVERIFY((std::set(integers.begin(), integers.end()) == std::set<double>{-2, -1, 0, 1, 2}));
    }

    void dependsOnlyOnNameAndPosition() {
        const Numbers scalars = filled(Fill::Kind::Uniform, {"0", "1"}, ScalarType::Float32);
        QVERIFY(scalars == filled(Fill::Kind::Uniform, {"0", "1"}, ScalarType::Float32, 4));
        QVERIFY(scalars != filled(Fill::Kind::Uniform, {"0", "1"}, ScalarType::Float32, 1, "b"));
    }

    void refusesWhatTheTypeCannotHold() {
        VERIFY_CONTAINS(errorOf([] {
                            filled(Fill::Kind::Uniform, {"0", "9"}, ScalarType::Uint32);
                        }),
                        "integers(a, b)");
        VERIFY_CONTAINS(errorOf([] {
                            filled(Fill::Kind::Integers, {"0", "257"}, ScalarType::Uint8);
                        }),
                        "reaches 256");
        VERIFY_CONTAINS(errorOf([] { filled(Fill::Kind::Constant, {"-1"}, ScalarType::Uint32); }),
                        "does not fit uint32");
    }
};

VKDYNO_TEST(FillTest)

} // namespace vkdyno::test

#include "fill_test.moc"
