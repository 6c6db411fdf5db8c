#include "support/small_shaders.h"

namespace vkdyno::test {
namespace {

constexpr const char* doublingShader = R"(#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer In { float src[]; };
layout(binding = 1) buffer Out { float dst[]; };
void main() {
    const uint i = gl_GlobalInvocationID.x;
    BODY;
})";

/// src is 0 to 7.
Ran runChecked(const std::string& body, const std::string& check,
               const Numbers& expected = {0, 2, 4, 6, 8, 10, 12, 14}) {
    const Scratch scratch;
    scratch.write("s.comp", doublingShader);
    scratch.write("expected.npy", npyFile("'<f8'", "(8,)", expected));
    scratch.write("plain.toml",
                  "shader = 's.comp'\nthreads = [8]\ncompile.defines.BODY = 'dst[i] = src[i] + src[i]'");
    return run(scratch.write(
        "w.toml",
        fmt::format("shader = 's.comp'\nthreads = [8]\ncompile.defines.BODY = '{}'\n"
                    "data = {{ src = {{ count = 8, fill = 'index' }}, dst.count = 8 }}\n[check]\n{}",
                    body, check)));
}

} // namespace

class ChecksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesTheFirstDifferingElement() {
        for (const char* check : {"dst.file = 'expected.npy'", "reference = 'plain.toml'"}) {
            COMPARE_TEXT(runChecked("dst[i] = 2 * src[i]", check).status(), "verified");
            const Ran ran = runChecked("dst[i] = 2 * src[i] + float(i >= 5)", check);
            COMPARE_TEXT(ran.status(), "wrong");
            COMPARE_TEXT(
                ran.result().text("reason"),
                "dst[5] is 11, expected 10; 3 of 8 differ, up to dst[7]; the largest error is 1, at dst[5], "
                "where the tolerance is 0.0006");
            COMPARE_TEXT(ran.result().text("against"), check[0] == 'd' ? "file" : "reference");
            QCOMPARE(ran.outcome.ending, Ending::Wrong);
            QVERIFY(!ran.result().number("median_us"));
        }
    }

    void outputsStartPoisoned() {
        for (const char* body : {"if (i > 0) dst[i] = 2 * src[i]", ""}) {
            const Ran ran = runChecked(body, "dst.file = 'expected.npy'");
            VERIFY_CONTAINS(ran.result().text("reason"), "dst[0] is nan (never written), expected 0");
        }
        COMPARE_TEXT(runChecked("", "reference = 'plain.toml'").status(), "wrong");
        const Ran unchecked = runChecked("if (i > 1) dst[i] = 1", "");
        VERIFY_CONTAINS(unchecked.notes(), "25% of 'dst' was never written");
    }

    void appliesTheTolerance() {
        COMPARE_TEXT(runChecked("dst[i] = 2.01 * src[i]", "dst.file = 'expected.npy'").status(), "wrong");
        COMPARE_TEXT(
            runChecked("dst[i] = 2.01 * src[i]", "dst = { file = 'expected.npy', rel = 0.0051 }").status(),
            "verified");
        COMPARE_TEXT(
            runChecked("dst[i] = 2 * src[i] + 0.5", "reference = 'plain.toml'\ndst.abs = 0.5").status(),
            "verified");
        COMPARE_TEXT(
            runChecked("dst[i] = 2 * src[i] + 0.6", "reference = 'plain.toml'\ndst.abs = 0.5").status(),
            "wrong");
        COMPARE_TEXT(
            runChecked("dst[i] = 0.1", "dst = { file = 'expected.npy', abs = 0, rel = 0 }", Numbers(8, 0.1))
                .status(),
            "verified");
    }

    void takesUlpsAndNmse() {
        const auto statusWith = [](const std::string& body, const std::string& bounds) {
            return runChecked(body, "dst = { file = 'expected.npy', " + bounds + " }").status();
        };
        const std::string threeSteps = "dst[i] = uintBitsToFloat(floatBitsToUint(2 * src[i]) + 3 * (i % 2))";
        COMPARE_TEXT(statusWith(threeSteps, "ulps = 3"), "verified");
        COMPARE_TEXT(statusWith(threeSteps, "ulps = 2"), "wrong");
        // The squares of the expected values add up to 560.
        const std::string oneOff = "dst[i] = 2 * src[i] + float(i == 0)";
        COMPARE_TEXT(statusWith(oneOff, "nmse = 0.0018"), "verified");
        COMPARE_TEXT(statusWith(oneOff, "nmse = 0.0017"), "wrong");
        COMPARE_TEXT(statusWith(oneOff, "nmse = 0.0018, abs = 0.5"), "wrong");
        COMPARE_TEXT(statusWith("if (i > 0) dst[i] = 2 * src[i]", "nmse = 0.5"), "wrong");
    }

    void oneStatedBoundLeavesNoLargeOneUnstated() {
        const Numbers tiny(8, 1e-6);
        COMPARE_TEXT(runChecked("dst[i] = 0", "dst = { file = 'expected.npy', rel = 0.01 }", tiny).status(),
                     "wrong");
        COMPARE_TEXT(runChecked("dst[i] = 0", "dst = { file = 'expected.npy', abs = 2e-6 }", tiny).status(),
                     "verified");
    }

    void largeValuesDoNotHideSmallOnes_data() {
        QTest::addColumn<QString>("isLarge");
        QTest::addColumn<QString>("large");
        QTest::newRow("one outlier") << "i == 3"
                                     << "1e9";
        QTest::newRow("mostly a marker") << "i % 16 != 0"
                                         << "1e30";
        QTest::newRow("the larger half") << "i < 768"
                                         << "1e9 * src[i]";
        QTest::newRow("every other") << "i % 2 == 0"
                                     << "1e3 * src[i]";
    }

    void largeValuesDoNotHideSmallOnes() {
        QFETCH(QString, isLarge);
        QFETCH(QString, large);
        const std::string body = fmt::format("dst[i] = {} ? {} : src[i] * (1 + 0.01 * MODE)",
                                             isLarge.toStdString(), large.toStdString());
        COMPARE_TRIALS(SmallWorkload(smallShader(body), srcAndDst + "tune.MODE = [0, 1]").tune(), "verified",
                       "wrong");
    }

    void eachFieldHasItsOwnSize() {
        const SmallWorkload bodies(
            smallShader("dst[i] = vec4(vec3(1e6 * src[i]), 1e-6 * src[i] * (1 + 0.01 * MODE))",
                        "layout(binding = 1) buffer D { vec4 dst[]; };"),
            srcAndDst + "tune.MODE = [0, 1]");
        COMPARE_TRIALS(bodies.tune(), "verified", "wrong");
    }

    void aNormalisedFormatMayBeOneStepOff() {
        for (const auto& [format, steps] :
             {std::pair("rgba8", 255), {"rgba16", 65535}, {"rgb10_a2", 1023}, {"rgba8_snorm", 127}}) {
            const SmallWorkload image(
                smallShader(fmt::format("if (MODE < 3 || i >= 64) imageStore(dst, ivec2(i % 32, i / 32), "
                                        "vec4(vec3(src[i] * 0.9 + MODE * 0.9 / {}), 1))",
                                        steps),
                            fmt::format("layout(binding = 1, {}) uniform writeonly image2D dst;", format)),
                "data.src.count = 1024\ndata.dst.size = [32, 32]\ntune.MODE = [0, 1, 2, 3]");
            const Ran ran = image.tune();
            COMPARE_TRIALS(ran, "verified", "verified", "wrong", "wrong");
            VERIFY_CONTAINS(ran.column(tables::trials, "reason")[3], "of those were never written");
            VERIFY_CONTAINS(ran.column(tables::trials, "reason")[2], "within dst[0..31][0..31][0..2]");
        }
    }

    void comparesWithAnInput() {
        COMPARE_TEXT(runChecked("dst[i] = src[i]", "dst.same_as = 'src'").status(), "verified");
        COMPARE_TEXT(runChecked("dst[i] = src[7 - i]", "dst.same_as = 'src'").status(), "wrong");
    }

    void comparesLargeIntegersExactly() {
        const Scratch scratch;
        scratch.write("s.comp", "#version 450\n#extension GL_ARB_gpu_shader_int64 : require\n"
                                "layout(binding = 0) buffer Out { uint64_t big[]; };\nvoid main() { big[0] = "
                                "9007199254740993ul; }");
        const std::string workload =
            scratch.write("w.toml", "shader = 's.comp'\ngroups = 1\ncheck.big.file = 'e.npy'");
        scratch.write("e.npy", npyFile<std::uint64_t>("'<u8'", "(1,)", {9007199254740993}));
        COMPARE_TEXT(run(workload).status(), "verified");
        scratch.write("e.npy", npyFile<std::uint64_t>("'<u8'", "(1,)", {9007199254740992}));
        COMPARE_TEXT(run(workload).result().text("reason"),
                     "big[0] is 9007199254740993, expected 9007199254740992; 1 of 1 differ; the largest "
                     "error is 1, at "
                     "big[0], where the tolerance is 0");
    }

    void namesTheLoopBudgetOfLavapipe() {
        const Ran ran =
            runChecked("float s = 0; for (int k = 0; k < 70000 + int(src[0]); ++k) s += 1; dst[i] = s",
                       "dst.file = 'expected.npy'", Numbers(8, 70000));
        if (RunHeader::of(ran.log).softwareDevice && ran.status() != "verified") {
            VERIFY_CONTAINS(ran.result().text("reason"), "65,535 iterations");
        } else {
            COMPARE_TEXT(ran.status(), "verified");
        }
    }
};

VKDYNO_TEST(ChecksTest)

} // namespace vkdyno::test

#include "checks_test.moc"
