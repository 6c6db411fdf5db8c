#include "support/workloads.h"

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
            COMPARE_TEXT(ran.result().text("reason"), "dst[5] is 11, expected 10; 3 of 8 differ");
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
                     "big[0] is 9007199254740993, expected 9007199254740992; 1 of 1 differ");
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
