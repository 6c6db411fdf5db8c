#include "gpu/timestamps.h"
#include "support/workloads.h"

namespace vkdyno::test {

class TimestampsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void honoursThePeriod() {
        COMPARE_NUMBERS((gpu::TimestampScale{64, 52.083}.timeline({1000, 1000, 3000})), 0, 0, 104.166);
    }

    void survivesAWrap() {
        COMPARE_NUMBERS((gpu::TimestampScale{36, 1}.timeline({(1ULL << 36) - 500, 1500})), 0, 2);
        COMPARE_NUMBERS((gpu::TimestampScale{64, 1}.timeline({UINT64_MAX - 499, 1500})), 0, 2);
    }

    void survivesAWrapBetweenEachPair() {
        COMPARE_NUMBERS((gpu::TimestampScale{12, 1000}.timeline({4000, 2904, 1808})), 0, 3000, 6000);
    }

    void ignoresInvalidBits() {
        COMPARE_NUMBERS((gpu::TimestampScale{32, 1}.timeline({0xabcd00000000 + 1000, 0x123400000000 + 4000})),
                        0, 3);
    }

    void keepsNanosecondsLateInTheCount() {
        COMPARE_NUMBERS((gpu::TimestampScale{64, 1}.timeline({(1ULL << 62) + 1, (1ULL << 62) + 33})), 0,
                        0.032);
    }
};

VKDYNO_TEST(TimestampsTest)

} // namespace vkdyno::test

#include "timestamps_test.moc"
