#include "commands/init/options.h"
#include "commands/inspect/inspection.h"
#include "setup/catalogue.h"
#include "support/small_shaders.h"

namespace vkdyno::test {
namespace {

std::string guessedWorkloadText(const WorkloadChoice& choice, const Path& file) {
    return runJob(InitOptions{choice, file}).column(tables::sources, "text").at(0);
}

} // namespace

class GuessTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatInitPrintsRunsAsItStands_data() {
        QTest::addColumn<QString>("shader");
        for (const std::string& shader :
             {example("copy.comp"), example("nbody.comp"), example("blur_plain.comp"),
              example("prefix_sum_scan.comp"), fixture("resources/values.comp"),
              fixture("resources/samplers.comp"), fixture("resources/aliases.comp"),
              fixture("resources/addresses.comp"), fixture("resources/texel_buffers.comp"),
              fixture("resources/descriptor_arrays.comp"), fixture("sources/opengl.comp"),
              fixture("sources/godot.glsl"), fixture("sources/registers.hlsl"),
              fixture("tuning/twin_constants.comp")}) {
            QTest::newRow(Path(shader).filename().c_str()) << QString::fromStdString(shader);
        }
    }

    void whatInitPrintsRunsAsItStands() {
        QFETCH(QString, shader);
        const Scratch scratch;
        const std::string workload = scratch.write(
            "w.toml",
            guessedWorkloadText({.workloads = {shader.toStdString()}, .mostGuessedInvocations = 2048},
                                scratch.path("w.toml")));
        COMPARE_TEXT(runJob(RunOptions{{}, {{workload}}}).status(), "unchecked");
    }

    void aBareShaderSaysWhatWasAssumed() {
        const Ran ran = run(fixture("sources/opengl.comp"), {"N=8"});
        VERIFY_CONTAINS(ran.notes(), "assumed given = 0.");
        QCOMPARE(ran.numbers("results").size(), 8U);
        const Ran copy = run(example("copy.comp"));
        VERIFY_CONTAINS(copy.notes(), "assumed N = 1048576, count = N;");
        QVERIFY(copy.contents("src") == copy.contents("dst"));
    }

    void guessesGiveAShaderSomethingToDo() {
        const Scratch scratch;
        for (const auto& [members, body] : std::vector<std::pair<std::string, std::string>>{
                 {"float gain;", "src[i] *= gain"},
                 {"float offset;", "src[i] += offset"},
                 {"int factor;", "src[i] *= factor"},
                 {"float threshold;", "if (src[i] > threshold) src[i] = 0"},
                 {"float lo; float hi;", "src[i] += hi - lo"},
                 {"mat2 turn;", "src[i] = (turn * vec2(src[i], 0)).x"}}) {
            const std::string shader = scratch.write(
                "s.comp", smallShader(body, "layout(push_constant) uniform P { " + members + " };"));
            const Ran ran = run(shader, {"N=64"});
            COMPARE_TEXT(ran.status() + ran.result().text("reason"), "unchecked");
        }
        const std::string mixed = scratch.write(
            "m.comp", smallShader("if (i < live) items[i] += src[i]",
                                  "layout(binding = 1) buffer B { uint live; float items[]; };"));
        COMPARE_TEXT(run(mixed, {"N=64"}).result().text("reason"), "");
    }

    void aLimitOfTheInvocationsIsTheCountWhateverItsName() {
        const Scratch scratch;
        for (const char* declaration : {"layout(push_constant) uniform P { uint howMany; }; layout(binding = "
                                        "1) buffer D { float dst[]; };",
                                        "layout(binding = 1) buffer D { uint howMany; float dst[]; };"}) {
            const std::string text =
                smallShader("if (i < howMany && (MODE == 0 || i != 499)) dst[i] = src[i] + 2", declaration);
            const Ran ran = runJob(TuneOptions{
                .choice = {{scratch.write("s.comp", text)}, {"N=500", "MODE=0,1", "local_size=64"}}});
            COMPARE_TRIALS(ran, "verified", "wrong");
        }
    }

    void aCountForEachAxisIsTheGrid() {
        const Scratch scratch;
        const std::string shader = scratch.write(
            "s.comp", "#version 450\nlayout(local_size_x = 8, local_size_y = 8) in;\n"
                      "layout(binding = 0) buffer S { float heat[]; };\n"
                      "layout(push_constant) uniform P { uvec2 nodeCount; };\n"
                      "void main() { const uvec2 at = gl_GlobalInvocationID.xy;\n"
                      "if (all(lessThan(at, nodeCount))) heat[at.y * nodeCount.x + at.x] = 5; }");
        QVERIFY(run(shader, {"W=16", "H=8"}).numbers("heat") == Numbers(128, 5));
    }

    void aFaultInTheHighBitsOfPackedDataIsSeen() {
        const Scratch scratch;
        const auto tuned = [&](const char* body) {
            const std::string text = smallShader(body, "layout(binding = 1) buffer P { uint pixels[]; };\n"
                                                       "layout(binding = 2) buffer D { float dst[]; };");
            return runJob(TuneOptions{
                .choice = {{scratch.write("s.comp", text)}, {"N=512", "MODE=0,1", "local_size=64"}}});
        };
        COMPARE_TRIALS(tuned("dst[i] = src[pixels[i] >> (24 - MODE) & 255]"), "verified", "wrong");
        VERIFY_CONTAINS(tuned("dst[i] = src[pixels[i] >> 1] + MODE").notes(), "integers(0, 100)");
    }

    void aGuessThatLeavesTheWorkUndoneVerifiesNothing() {
        const Scratch scratch;
        const auto tuned = [&](const std::string& condition) {
            const std::string text =
                smallShader("if (" + condition + ") dst[i] = src[i] + MODE * float(i > 3)",
                            "layout(binding = 1) buffer D { float dst[]; }; layout(push_constant) uniform P "
                            "{ uvec4 given; };");
            return runJob(TuneOptions{
                .choice = {{scratch.write("s.comp", text)}, {"N=4096", "MODE=0,1", "local_size=64"}}});
        };
        COMPARE_TRIALS(tuned("i < given.y"), "verified", "wrong");
        const Ran ran = tuned("i == given.y");
        COMPARE_TEXT(ran.status(), "unchecked");
        VERIFY_CONTAINS(ran.notes(), "most workgroups write nothing");
    }

    void workgroupsThatCannotTellThemselvesApartAreNotRepeated() {
        const Scratch scratch;
        const auto guessed = [&](const std::string& localSize, const std::string& body) {
            const std::string shader =
                scratch.write("s.comp", fmt::format("#version 450\nlayout({}) in; layout(binding = 0) buffer "
                                                    "D {{ uint dst[]; }}; void main() {{ {}; }}",
                                                    localSize, body));
            return guessedWorkloadText({{shader}}, scratch.path("w.toml"));
        };
        VERIFY_CONTAINS(guessed("local_size_x = 64", "dst[gl_LocalInvocationID.x] += 1"), "threads = [1]");
        VERIFY_CONTAINS(guessed("local_size_x = 64", "dst[1 + atomicAdd(dst[0], 1)] = 1"),
                        R"(threads = ["N"])");
        VERIFY_CONTAINS(
            guessed("local_size_z = 4", "const uvec2 at = gl_WorkGroupID.xy; dst[at.x + at.y] = 1"),
            R"(threads = ["W", "H", 1])");
        VERIFY_CONTAINS(guessed("local_size_z = 4", "const uvec3 at = gl_WorkGroupID; dst[at.z] = 1"),
                        R"(threads = ["W", "H", "D"])");
    }

    void aConstantIsSetUnderEachOfItsNames() {
        const SmallWorkload workload(
            smallShader("dst[i] = stride",
                        "layout(binding = 1) buffer D { float dst[]; };\n"
                        "layout(constant_id = 0) const uint K = 1; const uint stride = K;"),
            "data.dst.count = 1024");
        for (const char* setting : {"K=7", "stride=7"}) {
            QVERIFY(workload.run({setting}).numbers("dst") == Numbers(1024, 7));
        }
    }

    void aFileThatOverridesTheShadersLocalSizeSaysSo() {
        const SmallWorkload workload(smallShader("dst[i] = src[i]"),
                                     srcAndDst + "tune.local_size = [32, 64]");
        VERIFY_CONTAINS(workload.run().notes(), "has the local size 64x1x1, but runs with 32x1x1");
        QVERIFY(workload.run({"local_size=16"}).notes().find("but runs with") == std::string::npos);

        const SmallWorkload single(smallShader("dst[i] = src[i]"), srcAndDst + "tune.local_size = [32]");
        const Path session = single.scratch.path("tuned.vkdyno");
        runJob(TuneOptions{.choice = {{single.file}}}, {session});
        const Ran tuned = runJob(RunOptions{.choice = {.workloads = {single.file}, .tuned = session}});
        COMPARE_TEXT(tuned.result().text(columns::configuration), "local_size=32");
        QVERIFY(tuned.notes().find("but runs with") == std::string::npos);
    }

    void aPlaceholderConstantIsListed() {
        const Scratch scratch;
        const std::string shader =
            scratch.write("s.comp", smallShader("if (i < LIVE) src[i] += 1",
                                                "layout(constant_id = 0) const uint LIVE = 0;"));
        const Ran ran = run(shader, {"N=64"});
        VERIFY_CONTAINS(ran.notes(), "assumed LIVE = 0; src = { count = N, fill = random }");
        VERIFY_CONTAINS(ran.notes(), "the run changed nothing in 'src'");
    }

    void guessedSizesFitTheDevice() {
        const Scratch scratch;
        const std::string wide = scratch.write(
            "w.comp",
            smallShader("items[i].part[0] *= 2",
                        "struct Item { vec4 part[1024]; }; layout(binding = 1) buffer B { Item items[]; };"));
        VERIFY_CONTAINS(guessedWorkloadText({{wide}}, {}), "N = 8192\n");
        const std::string narrow = scratch.write("n.comp", smallShader("src[i] *= 2", ""));
        COMPARE_TEXT(run(narrow, {"local_size=4"}).status(), "unchecked");
    }

    void initKeepsEverySetting() {
        const Scratch scratch;
        const std::string shader = scratch.write(
            "s.comp",
            smallShader(
                "dst[i] = factor * pair.y + BIAS + MODE + gl_WorkGroupSize.x + 0 * src[i]",
                "layout(binding = 1) buffer D { float dst[]; }; layout(constant_id = 3) const int BIAS = 0;\n"
                "layout(push_constant) uniform P { float factor; vec2 pair; };"));
        const Strings settings{"N=32*K",       "K=3",       "factor=2.5",      "pair=1,4",
                               "BIAS=100,200", "MODE=1000", "local_size=32,16"};
        const std::string file =
            scratch.write("w.toml", guessedWorkloadText({{shader}, settings}, scratch.path("w.toml")));
        QVERIFY(run(file).numbers("dst") == Numbers(96, 1142));
        QCOMPARE(runJob(TuneOptions{.choice = {{file}}}).log.table(tables::trials).rowCount(), 4U);
        VERIFY_CONTAINS(runJob(InitOptions{{{shader}, {"factr=2"}}}).outcome.error, "did you mean 'factor'");
    }

    void aBareShaderTakesMacrosIncludeFoldersAndFiles() {
        const Scratch scratch;
        const Ran ran = runJob(RunOptions{{},
                                          {.workloads = {fixture("sources/includes.comp")},
                                           .settings = {"FACTOR=2", "N=4"},
                                           .includeFolders = {fixture("sources/shared")}},
                                          scratch.path()});
        COMPARE_TEXT(ran.status(), "unchecked");
        const std::string file =
            scratch.write("in.npy", npyFile<float>("'<f4'", "(2, 4)", {1, 2, 3, 4, 5, 6, 7, 8}));
        COMPARE_NUMBERS(run(example("copy.comp"), {}, {"src=" + file}).numbers("dst"), 1, 2, 3, 4, 5, 6, 7,
                        8);
    }

    void aBareShaderIsTuned() {
        const Ran ran = runJob(TuneOptions{{}, {{example("copy.comp")}, {"N=5000"}}, 3, "exhaustive"});
        COMPARE_LIST(ran.column(tables::trials, "local_size"), "256", "32", "64");
        COMPARE_LIST(ran.column(tables::trials, "status"), "verified", "verified", "verified");
    }

    void inspectionListsSettingsAndFilesEvenOfABrokenShader() {
        const Inspection good = inspect({{example("nbody.toml")}});
        COMPARE_TEXT(good.settings.at(1).text, "64, 32, 128, 256, 512");
        QCOMPARE(good.sources.size(), 5U);
        const Inspection broken = inspect({{fixture("sources/includes.comp")}});
        QCOMPARE(broken.outcome.where.line, 4);
        QCOMPARE(broken.sources.size(), 2U);
    }
};

VKDYNO_TEST(GuessTest)

} // namespace vkdyno::test

#include "guess_test.moc"
