#include "measure/statistics.h"
#include "support/workloads.h"

#include <numeric>
#include <random>

namespace vkdyno::test {

class StatisticsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theInterquartileMeanIgnoresInterruptionsAndFollowsTwoGroups() {
        QCOMPARE(interquartileMean({7}), 7.0);
        QCOMPARE(interquartileMean({7, 900, 6}), 7.0);
        QCOMPARE(interquartileMean({180, 180, 180, 180, 180, 186, 186, 900}), 181.5);
        QCOMPARE(interquartileMean({180, 180, 180, 186, 186, 186, 186, 900}), 184.5);
    }

    void interpolatesQuantiles() {
        QCOMPARE(median({9, 1, 5}), 5.0);
        QCOMPARE(median({4, 1, 2, 3}), 2.5);
        QCOMPARE(quantile({0, 10, 20, 30, 40}, 0.9), 36.0);
    }

    void usesTheRanksOfTheBinomialTables() {
        for (const auto& [count, low, high] :
             {std::tuple(6, 1, 6), std::tuple(9, 2, 8), std::tuple(20, 6, 15), std::tuple(100, 40, 61)}) {
            Numbers ranks(count);
            std::iota(ranks.begin(), ranks.end(), 1);
            QCOMPARE(medianInterval(ranks).low, low);
            QCOMPARE(medianInterval(ranks).high, high);
        }
    }

    void coversTheMedianOfSkewedNoise() {
        std::mt19937 generator(1);
        std::lognormal_distribution<> noise;
        int covered = 0;
        for (int trial = 0; trial < 1000; ++trial) {
            Numbers values(17);
            std::ranges::generate(values, [&] { return noise(generator); });
            const Interval interval = medianInterval(values);
            covered += interval.low <= 1 && 1 <= interval.high ? 1 : 0;
        }
        QVERIFY2(covered >= 930 && covered <= 975, qPrintable(QString::number(covered)));
    }
};

VKDYNO_TEST(StatisticsTest)

} // namespace vkdyno::test

#include "statistics_test.moc"
