#include "base/limits.h"
#include "commands/inspect/inspection.h"
#include "pipelines/built_ins.h"
#include "setup/catalogue.h"
#include "support/hazards.h"
#include "support/programs.h"

#include <sys/resource.h>

namespace vkdyno::test {
namespace {

/// `pattern` for each number from 0.
std::string numberedText(std::size_t count, const char* pattern) {
    std::string text;
    for (std::size_t index = 0; index < count; ++index) {
        text += fmt::format(fmt::runtime(pattern), index, index + 1);
    }
    return text;
}

std::string storingShader(const std::string& declarations = "", const std::string& members = "") {
    return fmt::format("#version 450\n{}\nlayout(binding = 0) buffer Out {{ {} float dst[]; }};\n"
                       "void main() {{ dst[0] = 1; }}",
                       declarations, members);
}

const std::string smallWorkload = "shader = 's.comp'\ngroups = [1]\ndata.dst.count = 1\n";

} // namespace

class InputLimitsTest : public QObject {
    Q_OBJECT

    std::string statusOf(const std::string& workload, const std::string& shader = storingShader()) const {
        scratch_.write("s.comp", shader);
        const Ran ran = run(scratch_.write("w.toml", workload));
        return ran.status() + ran.notes();
    }

    Scratch scratch_;

private Q_SLOTS:
    void aWorkloadPastALimitIsRefused() {
        for (const auto& [more, message] : std::vector<std::pair<std::string, std::string>>{
                 {std::string(limits::textBytes, '\n'), "over the limit of 16777216"},
                 {numberedText(100'000, "a.") + "a = 1",
                  "w.toml:4: tables and lists are nested more than the limit of 64"},
                 {"values.a = " + std::string(70, '[') + std::string(70, ']'), "limit of 64 deep"},
                 {numberedText(limits::sizes + 1, "sizes.N{0} = 1\n"), "limit of 256 sizes"},
                 {numberedText(limits::namesInTable + 1, "values.v{0} = 1\n"), "limit of 10000 names"},
                 {"sizes.N = '" + numberedText(limits::expressionLength, "1+") + "1'",
                  "limit of 10000 characters"},
                 {numberedText(60, "sizes.N{0} = [1, 2]\n"), "more than 10000 problems"},
                 {numberedText(limits::problems + 1, "[[cases]]\nname = 'c{0}'\n"), "at most 10000 cases"},
                 {numberedText(limits::parameters + 1, "tune.P{0} = [1]\n"), "64 parameters"},
                 {"repeat = 1e12", "100000"},
                 {"data.other.shape = [" + numberedText(limits::axes + 1, "1,") + "]", "limit of 64 axes"}}) {
            VERIFY_CONTAINS(statusOf(smallWorkload + more), message);
        }
        VERIFY_CONTAINS(
            statusOf(numberedText(limits::stages + 1, "[[stages]]\nshader = 's.comp'\ngroups = [1]\n")),
            "at most 10000 stages");
    }

    void aWorkloadAtTheLimitsRuns() {
        COMPARE_TEXT(statusOf(smallWorkload + "sizes.N0 = 1\n" +
                              numberedText(limits::sizes - 1, "sizes.N{1} = 'N{0} + 1'\n"))
                         .substr(0, 9),
                     "unchecked");
    }

    void includesThatNestOrMultiplyAreRefused() {
        for (int level = 0; level < 70; ++level) {
            scratch_.write(fmt::format("deep{}.glsl", level),
                           fmt::format("#include \"deep{}.glsl\"\n", level + 1));
            scratch_.write(
                fmt::format("twice{}.glsl", level),
                level < 50
                    ? fmt::format("#include \"twice{0}.glsl\"\n#include \"twice{0}.glsl\"\n", level + 1)
                    : "");
        }
        VERIFY_CONTAINS(statusOf(smallWorkload, storingShader("#include \"deep0.glsl\"")), "64");
        VERIFY_CONTAINS(statusOf(smallWorkload, storingShader("#include \"twice0.glsl\"")),
                        "limit of 10000 files");
    }

    void aBlockTooLargeToDescribeIsRefused() {
        VERIFY_CONTAINS(statusOf(smallWorkload, storingShader("", "float before[100000000];")),
                        "over 16777216 scalars");
        VERIFY_CONTAINS(
            statusOf(smallWorkload, storingShader("struct S0 { float a; };" +
                                                      numberedText(17, "struct S{1} {{ S{0} a, b; }};"),
                                                  "S17 before;")),
            "over 65536 members");
    }

    void aFileThatNeverEndsIsRefused() {
        VERIFY_CONTAINS(statusOf(smallWorkload + "data.dst.file = '/dev/zero'"), "not an ordinary file");
        const Finished detect = cli({"detect", "/dev/zero"}, scratch_.path());
        QCOMPARE(detect.exitCode, 2);
        VERIFY_CONTAINS(detect.err, "it is not text");
    }

    void noSizeOfABuiltInIsAllocatedBeforeItIsRefused() {
        for (const BuiltIn& builtIn : builtIns()) {
            for (const Inspection::Setting& size : inspect({{builtIn.name}}).settings) {
                if (size.kind == Inspection::Setting::Kind::Size && size.name != "scale" &&
                    size.name != "large" && !size.name.ends_with("Hz")) {
                    const Strings huge{size.name + "=2^29"};
                    // A size that is ignored leads to a real run, whose instrumented shaders take long to
                    // compile.
                    const Ran ran = whyIgnored(builtIn.load(), size.name) ? check(builtIn.name, huge, {"all"})
                                                                          : run(builtIn.name, huge);
                    const bool isRefused =
                        ran.status() == "skipped" || ran.outcome.ending == Ending::BadInput;
                    const bool isIgnored = ran.notes().find("has no effect") != std::string::npos &&
                                           ran.result().number(size.name) < 1 << 29;
                    QVERIFY2(isRefused || isIgnored, (builtIn.name + " " + size.name).c_str());
                }
            }
        }
        // A sanitizer's own records are larger than that.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        constexpr long smallestInputKib = 1 << 20;
        QVERIFY(usage.ru_maxrss < smallestInputKib);
#endif
    }
};

VKDYNO_TEST(InputLimitsTest)

} // namespace vkdyno::test

#include "input_limits_test.moc"
