#include "support/workloads.h"
#include "workload/expression.h"

namespace vkdyno::test {
namespace {

Exact valueOf(const std::string& text) {
    return Scope({{"W", 10}, {"Z", 0}, {"device.limit", 7}}).exact(Expression::parse(text, {"w.toml", 3}));
}

} // namespace

class ExpressionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void evaluates() {
        const std::pair<const char*, double> cases[] = {{"W / 4", 2.5},
                                                        {"W % 4", 2},
                                                        {"1 + 2 * 3", 7},
                                                        {"-W + 1", -9},
                                                        {"2^3^2", 512},
                                                        {"W - 2 - 3", 5},
                                                        {"2 * -W", -20},
                                                        {"ceil(W / 4) * floor(W / 4)", 6},
                                                        {"min(W, 3, 5) + max(W, 11)", 14},
                                                        {"log2(2^31)", 31},
                                                        {"log2(2^29)", 29},
                                                        {"W >= 10 && W != 3 || 0", 1},
                                                        {"W < 10", 0},
                                                        {"!(W == 10)", 0},
                                                        {"Z != 0 && W % Z == 0", 0},
                                                        {"Z == 0 || W / Z > 1", 1},
                                                        {"device.limit*2", 14},
                                                        {"1e3", 1000},
                                                        {"0x10", 16},
                                                        {"true", 1},
                                                        {"if(Z, W / Z, 3) + if(W, 1, 5)", 4}};
        for (const auto& [text, expected] : cases) {
            QVERIFY2(valueOf(text) == expected, text);
        }
    }

    void keepsAll64BitsOfALiteral() {
        QCOMPARE(static_cast<std::uint64_t>(valueOf("18446744073709551615")), UINT64_MAX);
    }

    void refusesWhatWouldBeMisread() {
        for (const char* text : {"W = 4", "1,5", "1/0", "W % Z", "1/0 > 3", "min(1/0, 2)", "log2(0)", "W +",
                                 "(W", "", "W W", "sin(1)", "nan"}) {
            QVERIFY2(errorOf([&] { valueOf(text); }).starts_with("w.toml:3: "), text);
        }
    }

    void suggestsTheNearestName() {
        VERIFY_CONTAINS(errorOf([] { valueOf("w * 2"); }), "unknown name 'w' in 'w * 2'; did you mean 'W'?");
    }
};

VKDYNO_TEST(ExpressionTest)

} // namespace vkdyno::test

#include "expression_test.moc"
