#include "measure/verdict.h"
#include "support/workloads.h"

#include <random>

namespace vkdyno::test {
namespace {

/// The ratio of two runs of rounds whose medians are off by independent noise.
Ratio noisyRatio(std::mt19937& random, double truth, double noise) {
    std::lognormal_distribution<double> factor(0, noise);
    Measurement a;
    Measurement b;
    for (int round = 0; round < 20; ++round) {
        a.roundMediansUs.push_back(100 * factor(random));
        b.roundMediansUs.push_back(100 * truth * factor(random));
    }
    return ratioOf(b, a);
}

int timesCalled(Verdict verdict, double truth, double noise, double threshold) {
    std::mt19937 random(1);
    int count = 0;
    for (int comparison = 0; comparison < 1000; ++comparison) {
        RepeatedRatio ratios(threshold);
        while (ratios.needsAnother()) {
            ratios.add(noisyRatio(random, truth, noise));
        }
        count += ratios.verdict() == verdict ? 1 : 0;
    }
    return count;
}

/// The verdict, and how many of the intervals it took.
std::string outcomeOf(const std::vector<Interval>& intervals) {
    RepeatedRatio ratios(0.02);
    while (ratios.needsAnother()) {
        const Interval& next = intervals.at(ratios.each().size());
        ratios.add({(next.low + next.high) / 2, next});
    }
    return fmt::format("{} {}", toString(ratios.verdict()), ratios.each().size());
}

} // namespace

class VerdictTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theWholeIntervalMustLieOnOneSideOfTheThreshold() {
        COMPARE_TEXT(toString(verdictOf({1.021, 1.05}, 0.02)), "slower");
        COMPARE_TEXT(toString(verdictOf({0.9, 0.98}, 0.02)), "faster");
        COMPARE_TEXT(toString(verdictOf({1.01, 1.015}, 0.02)), "same");
        COMPARE_TEXT(toString(verdictOf({1.01, 1.05}, 0.02)), "unclear");
        COMPARE_TEXT(toString(verdictOf({0.9, 1.1}, 0.02)), "unclear");
        COMPARE_TEXT(toString(verdictOf({1.021, 1.05}, 0.1)), "same");
    }

    void aChangeCountsOnlyWhenItIsFoundTwice() {
        const Interval slower{1.04, 1.06};
        const Interval faster{0.94, 0.96};
        const Interval same{0.99, 1.01};
        const Interval unclear{0.97, 1.03};
        COMPARE_TEXT(outcomeOf({same}), "same 1");
        COMPARE_TEXT(outcomeOf({slower, slower}), "slower 2");
        COMPARE_TEXT(outcomeOf({faster, faster}), "faster 2");
        COMPARE_TEXT(outcomeOf({slower, same, same}), "same 3");
        COMPARE_TEXT(outcomeOf({slower, same, slower}), "slower 3");
        COMPARE_TEXT(outcomeOf({unclear, unclear}), "unclear 2");
        COMPARE_TEXT(outcomeOf({unclear, same}), "same 2");
        COMPARE_TEXT(outcomeOf({unclear, slower, slower}), "slower 3");
        COMPARE_TEXT(outcomeOf({unclear, faster, slower}), "unclear 3");
        COMPARE_TEXT(outcomeOf({slower, unclear, same}), "unclear 3");
    }

    void noiseAloneIsRarelyCalledAChangeEvenWithNoThreshold() {
        QVERIFY(timesCalled(Verdict::Slower, 1, 0.1, 0) + timesCalled(Verdict::Faster, 1, 0.1, 0) <= 5);
        QCOMPARE(timesCalled(Verdict::Same, 1, 0.002, 0.02), 1000);
        QVERIFY(timesCalled(Verdict::Slower, 1.05, 0.01, 0.02) >= 990);
    }
};

VKDYNO_TEST(VerdictTest)

} // namespace vkdyno::test

#include "verdict_test.moc"
