#include "advice/variant_plan.h"
#include "check/hazards/hazard_search.h"
#include "execute/gpu_runnable.h"
#include "job/device_choice.h"
#include "setup/chosen_workloads.h"
#include "support/small_shaders.h"
#include "support/test_main.h"

namespace vkdyno::test {
namespace {

/// A workload on the device, with its counts and its suspects.
class Examined {
public:
    explicit Examined(const std::string& workload)
        : plan_(planOf(workload)), profile_(profileOf(plan_)), suspects_(suspectsInLines(plan_, profile_)) {
        std::ranges::move(suspectsInLaunches(*makeRunnable(plan_, pool_), profile_, device_.profile()),
                          std::back_inserter(suspects_));
        std::ranges::stable_sort(suspects_, std::greater(), &Suspect::share);
    }

    const Profile& profile() const { return profile_; }
    Plan variant() const { return variantWithout(suspects_.at(0), plan_, profile_, device_.profile()); }
    Profile profileOf(const Plan& plan) { return Profile::of(plan, 0, {}, Profile::Depth::Lines, pool_); }

    std::string whyNoVariant() const {
        try {
            variant();
        } catch (const std::invalid_argument& problem) {
            return problem.what();
        }
        return "it has one";
    }

    bool strays(const Plan& plan) {
        return std::ranges::count(findHazards(plan, pool_).hazards, HazardKind::OutOfBounds, &Hazard::kind) >
               0;
    }

    Numbers outputOf(const Plan& plan, const std::string& name) {
        const auto runnable = makeRunnable(plan, pool_);
        runnable->run();
        return numbersOf(runnable->read(name).array());
    }

    /// Empty if the variant's output is the original's.
    std::string differenceIn(const std::string& name, double tolerance) {
        return mismatch(outputOf(variant(), name), outputOf(plan_, name), tolerance);
    }

private:
    Plan planOf(const std::string& workload) const { return startingPlan({{workload}}, device_.profile()); }

    gpu::Device device_{chooseDevice({}).index};
    StoragePool pool_{device_};
    Plan plan_;
    Profile profile_;
    std::vector<Suspect> suspects_;
};

const std::string roomy = "data.src.count = 32768\ndata.dst.count = 32768\n";

} // namespace

/// A variant is counted like any shader, to see that it lacks its fault and still does the rest.
class VariantsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anAccessBecomesContiguousAndTouchesAsMuch_data() {
        QTest::addColumn<QString>("body");
        QTest::newRow("rows")
            << "float sum = 0; for (uint k = 0; k < 32; ++k) sum += src[i * 32 + k]; dst[i] = sum";
        QTest::newRow("member") << "dst[8 * i + 7] = src[i]";
        QTest::newRow("transposed") << "dst[i] = src[i % 32 * 32 + i / 32]";
        QTest::newRow("misaligned") << "dst[i] = src[i + 3]";
        QTest::newRow("scattered") << "dst[i] = src[(i * i * 7 + i * 12) % 32749]";
    }

    void anAccessBecomesContiguousAndTouchesAsMuch() {
        QFETCH(QString, body);
        Examined examined(SmallWorkload(smallShader(body.toStdString()), roomy).file);
        const Profile varied = examined.profileOf(examined.variant());
        QVERIFY(examined.profile().whole.sectorUse() < 0.9);
        QCOMPARE(varied.whole.sectorUse(), 1);
        QCOMPARE(varied.whole.bytes, examined.profile().whole.bytes);
        QCOMPARE(varied.whole.flops(), examined.profile().whole.flops());
        COMPARE_NEAR(Numbers{varied.bytes.value / examined.profile().bytes.value}, Numbers{1}, 0.03);
        QVERIFY(!examined.strays(examined.variant()));
    }

    void sharedMemoryBecomesFreeOfConflicts() {
        Examined examined(fixture("slow/tile_columns.toml"));
        const Profile varied = examined.profileOf(examined.variant());
        QCOMPARE(varied.whole.meanBankWays(), 1);
        QCOMPARE(varied.whole.sharedAccesses, examined.profile().whole.sharedAccesses);
        QVERIFY(!examined.strays(examined.variant()));
    }

    void sharedAtomicsAreSpreadOut() {
        Examined examined(
            SmallWorkload(smallShader("atomicAdd(total, uint(src[i])); barrier(); dst[i] = total",
                                      "layout(binding = 1) buffer D { float dst[]; }; shared uint total;"),
                          roomy)
                .file);
        const Profile varied = examined.profileOf(examined.variant());
        QCOMPARE(varied.whole.meanAtomicWays(), 1);
        QCOMPARE(varied.whole.atomics, 32);
    }

    void doublesBecomeFloatsWithNearlyTheSameResult() {
        Examined examined(
            SmallWorkload(smallShader("double all[2] = {src[i], 2}; for (int k = 0; k < 99; ++k) all[k & 1] "
                                      "= step(dvec2(all[0], all[1])); dst[i] = float(all[0])",
                                      "layout(binding = 1) buffer D { float dst[]; }; double step(dvec2 v) { "
                                      "return sqrt(dot(v, v) * 0.25 + 1); }"),
                          srcAndDst)
                .file);
        const Profile varied = examined.profileOf(examined.variant());
        QVERIFY(!varied.whole.operations.contains("fp64"));
        QCOMPARE(varied.whole.flops(), examined.profile().whole.flops());
        COMPARE_TEXT(examined.differenceIn("dst", 1e-5), "");
    }

    void otherLaunchesGiveTheSameOutput() {
        Examined merged(
            SmallWorkload(
                "#version 450\nlayout(local_size_x = 3, local_size_y = 2) in;\nlayout(binding = 0) buffer D "
                "{ uint dst[]; };\n"
                "void main() { uvec3 g = gl_WorkGroupID; dst[(g.y * gl_NumWorkGroups.x + g.x) * 6 + "
                "gl_LocalInvocationIndex] = "
                "gl_GlobalInvocationID.x * 100 + gl_LocalInvocationID.x * 10 + gl_WorkGroupSize.x; }",
                "groups = [101, 3]\ndata.dst.count = 1818")
                .file);
        QCOMPARE(merged.variant().dispatches.front().groups[0], 3U);
        COMPARE_TEXT(merged.differenceIn("dst", 0), "");

        Examined trimmed(fixture("slow/too_many_groups.toml"));
        QCOMPARE(trimmed.variant().dispatches.front().groups[0], 64U);
        COMPARE_TEXT(trimmed.differenceIn("y", 0), "");
    }

    void noneChangesThePath_data() {
        QTest::addColumn<QString>("body");
        QTest::newRow("branch") << "if (src[32 * i] > 0.5) dst[i] = 1";
        QTest::newRow("index") << "dst[i] = src[uint(src[32 * i]) + i]";
        QTest::newRow("loop") << "float a = 9; while (a > 1.01) a = sqrt(sqrt(a)); dst[i] = a + src[i]";
        QTest::newRow("through shared memory")
            << "t[i % 64] = src[32 * i]; barrier(); if (t[63 - i % 64] > 0.5) dst[i] = 1";
        QTest::newRow("through a call") << "float a; fetch(32 * i, a); if (a > 0.5) dst[i] = 1";
        QTest::newRow("append") << "dst[atomicAdd(next, 1) % 1] = src[i]";
    }

    void noneChangesThePath() {
        QFETCH(QString, body);
        const Examined examined(
            SmallWorkload(
                smallShader(
                    body.toStdString(),
                    "layout(binding = 1) buffer D { float dst[]; }; shared float t[64]; shared uint next; "
                    "void fetch(uint at, out float a) { a = src[at]; }"),
                roomy)
                .file);
        VERIFY_CONTAINS(examined.whyNoVariant(), "decide a branch or an index");
    }

    void noneChangesThePathOfALaterStage() {
        const Scratch scratch;
        scratch.write("first.comp", smallShader("dst[i] = src[32 * i]"));
        const auto whyNot = [&](const std::string& second) {
            scratch.write("second.comp", smallShader(second));
            return Examined(scratch.write("w.toml",
                                          "data = { src.count = 32768, dst.count = 1024, out.count = 1024 }\n"
                                          "[[stages]]\nshader = 'first.comp'\nthreads = [1024]\n"
                                          "[[stages]]\nshader = 'second.comp'\nthreads = [1024]\nbind = { "
                                          "src = 'dst', dst = 'out' }"))
                .whyNoVariant();
        };
        COMPARE_TEXT(whyNot("if (i < src.length()) dst[i] = src[i]"), "it has one");
        VERIFY_CONTAINS(whyNot("dst[uint(src[i]) + i] = 1"), "decide a branch or an index");
    }
};

VKDYNO_TEST(VariantsTest)

} // namespace vkdyno::test

#include "variants_test.moc"
