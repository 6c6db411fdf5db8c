#include "compile/shader.h"
#include "job/device_choice.h"
#include "setup/chosen_workloads.h"
#include "support/hazards.h"
#include "support/mutants.h"

#include <random>
#include <ranges>

namespace vkdyno::test {
namespace {

const std::string sharedFirst = "layout(binding = 1) buffer D { float dst[]; }; shared float first;";
/// The race is between lines 8 and 9, unless MODE is 1.
const std::string broadcast = smallShader(
    "if (i % 64 == 0) first = src[i]; if (MODE == 1) barrier();\ndst[i] = src[i] + 0 * first", sharedFirst);
const std::string copied = srcAndDst + "check.dst.same_as = 'src'\n";

Ran compare(const std::string& a, const std::string& b, const Strings& allowed = {}) {
    CompareOptions options{.a = {a}, .b = {b}, .thresholdPercent = 1e6, .allow = allowed};
    options.device.isolate = false;
    return runJob(options);
}

} // namespace

class HazardsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRaceIsUnsafeButTimedAndAStrayWriteIsNeverRunUnguarded() {
        const Ran racy = SmallWorkload(broadcast, copied).run();
        COMPARE_TEXT(racy.status() + " " + racy.result().text("hazards"), "unsafe race:first");
        QCOMPARE(racy.outcome.ending, Ending::Wrong);
        QVERIFY(racy.result().number("median_us") > 0);

        const Ran stray = SmallWorkload(smallShader("dst[i] = src[i]; dst[1 << 28 | i] = 1"), copied).run();
        COMPARE_TEXT(stray.status(), "unsafe");
        QVERIFY(!stray.result().number("median_us"));
        COMPARE_LIST(stray.column(tables::hazards, "count"), "1024");
        COMPARE_NEAR(stray.numbers("dst"), stray.numbers("src"), 0);
    }

    void whatMayExplainAnUnexpectedHazardIsSaid() {
        const Scratch scratch;
        scratch.write(
            "s.hlsl",
            "RWStructuredBuffer<float> a;\n[numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {\n"
            "a[i] = i < 2 ? a[i + 4] : WaveGetLaneIndex(); }");
        const std::string text =
            check(scratch.write("w.toml", "shader = 's.hlsl'\ngroups = [1]\ndata.a.count = 6"))
                .column(tables::hazards, "text")
                .at(0);
        VERIFY_CONTAINS(text, "glslang runs both sides of ?:");
        VERIFY_CONTAINS(text, "lanes here");
        VERIFY_CONTAINS(check(scratch.write("s.comp", smallShader("dst[i + 1] = src[i]")), {"N=64"}).notes(),
                        "safe only with robust access");
    }

    void aHazardNamesTheMemberAndTheElement_data() {
        QTest::addColumn<QString>("statement");
        QTest::addColumn<QString>("text");
        QTest::newRow("a member of an element") << "b.bodies[1].mass = i"
                                                << "writes b.bodies[1].mass,";
        QTest::newRow("an array in one") << "b.bodies[2].w[3] = i"
                                         << "writes b.bodies[2].w[3],";
        QTest::newRow("a block's scalar") << "b.count = i"
                                          << "writes b.count,";
        QTest::newRow("a nameless block") << "total.w[1] = i"
                                          << "writes total.w[1],";
        QTest::newRow("shared") << "tile[1][2].mass = i"
                                << "writes tile[1][2].mass,";
        QTest::newRow("a matrix") << "turn[1][2] = i"
                                  << "writes turn[1][2],";
        QTest::newRow("a row-major one") << "rows[1][2] = i"
                                         << "writes rows,";
        QTest::newRow("the outer index") << "b.bodies[i + 1].w[0] = 1"
                                         << "writes b.bodies at index 4, where its length is 4";
        QTest::newRow("the inner index") << "b.bodies[i].w[i + 2] = 1"
                                         << "writes b.bodies[].w at index 5, where its length is 5";
        QTest::newRow("a local") << "Body own = b.bodies[i]; b.bodies[i].mass = own.w[i + 2]"
                                 << "reads own.w at index 5, where its length is 5";
    }
    void aHazardNamesTheMemberAndTheElement() {
        QFETCH(QString, statement);
        QFETCH(QString, text);
        const SmallWorkload workload(
            tinyShader(R"(
            struct Body { float mass; float w[5]; };
            layout(binding = 0) buffer B { uint count; Body bodies[]; } b;
            layout(binding = 1) buffer C { mat4 turn; layout(row_major) mat4 rows; Body total; };
            shared Body tile[2][3];)",
                       statement.toStdString() + "; if (i == 9) b.count = uint(total.mass)"),
            "groups = [1]\ndata.b.count = 4");
        VERIFY_CONTAINS(check(workload.file).column(tables::hazards, "text").at(0), text.toStdString());
    }

    void anAllowanceAcceptsOnlyWhatItNames() {
        const SmallWorkload workload(broadcast, copied);
        for (const std::string allowed : {"race", "race:first", "race:8", "race:9", "race:s.comp:9", "all"}) {
            QCOMPARE(check(workload.file, {}, {allowed}).outcome.ending, Ending::Fine);
        }
        for (const std::string allowed : {"barrier", "race:dst", "race:7", "uninitialised:first"}) {
            QCOMPARE(check(workload.file, {}, {allowed}).outcome.ending, Ending::Wrong);
        }
        VERIFY_CONTAINS(check(workload.file, {}, {"rase"}).outcome.error, "did you mean 'race'?");
        const Ran allowed = SmallWorkload(broadcast, copied + "check.allow = ['race:first']").run();
        COMPARE_LIST(allowed.column(tables::hazards, "severity"), "allowed");
        QVERIFY(allowed.status() != "unsafe");
    }

    void harmlessThingsAreOnlyNotes() {
        const Ran same = check(SmallWorkload(smallShader("dst[0] = 1"), srcAndDst).file);
        COMPARE_TEXT(hazardsIn(same), "");
        VERIFY_CONTAINS(same.notes(), "with the same value");
        const Ran robust = SmallWorkload(smallShader("dst[i] = src[i] + src[i + 5000]"),
                                         copied + "pipeline.robust_access = true")
                               .run();
        COMPARE_TEXT(hazardsIn(robust) + robust.status(), "verified");
        VERIFY_CONTAINS(robust.notes(), "which only robust access makes safe");
    }

    void whatAnEarlierStageLeftUnwrittenIsUninitialised() {
        const auto checked = [](const char* type, int written) {
            const Scratch scratch;
            const std::string buffers = fmt::format(
                "layout(binding = 0) buffer A {{ {} a[]; }}; layout(binding = 1) buffer B {{ float b[]; }};",
                type);
            scratch.write("first.comp", tinyShader(buffers, fmt::format("if (i < {}) a[i] = {}(0x7ffd7ffd)",
                                                                        written, type)));
            scratch.write("second.comp", tinyShader(buffers, "b[i] = float(a[i])"));
            return hazardsIn(check(scratch.write(
                "w.toml", "data = { a.count = 40, b.count = 40 }\nstages = [{ shader = 'first.comp', groups "
                          "= [10] }, { shader = 'second.comp', groups = [10] }]")));
        };
        for (const char* type : {"uint", "uint8_t", "double"}) {
            COMPARE_TEXT(checked(type, 39), "uninitialised second.comp:7 a");
            COMPARE_TEXT(checked(type, 40), "");
        }
    }

    void stagesWithOneShaderAreEachHeldToTheirOwnData() {
        const Scratch scratch;
        scratch.write("s.comp", tinyShader("layout(binding = 0) buffer D { float dst[]; };", "dst[i] = 1"));
        const auto checked = [&](int first, int second) {
            return check(scratch.write(
                             "w.toml",
                             fmt::format(
                                 "data = {{ a.count = {}, b.count = {} }}\nstages = ["
                                 "{{ name = 'one', shader = 's.comp', groups = [10], bind.dst = 'a' }}, "
                                 "{{ name = 'two', shader = 's.comp', groups = [10], bind.dst = 'b' }}]",
                                 first, second)))
                .column(tables::hazards, "stage");
        };
        QCOMPARE(checked(40, 40), Strings());
        QCOMPARE(checked(39, 40), Strings{"one"});
        QCOMPARE(checked(40, 39), Strings{"two"});
        QCOMPARE(checked(39, 39), (Strings{"one", "two"}));
    }

    void includesMacrosAndHlslKeepTheirLinesAndBareSpirvGivesTheInstruction() {
        const SmallWorkload included(
            smallShader("PUT(i + 1)",
                        "layout(binding = 1) buffer D { float dst[]; };\n#include \"put.glsl\""),
            srcAndDst);
        included.scratch.write(
            "put.glsl", "#define PUT(at) put(at); src[at] = 0\n\nvoid put(uint at) { dst[at] = 1; }\n");
        COMPARE_TEXT(hazardsIn(check(included.file)),
                     "out-of-bounds s.comp:9 src; out-of-bounds put.glsl:3 dst");
        COMPARE_TEXT(hazardsIn(check(SmallWorkload(broadcast, copied + "compile.compiler = 'glslc'").file)),
                     "race s.comp:8 9 first");

        const Scratch scratch;
        scratch.write(
            "s.hlsl",
            "RWStructuredBuffer<float> dst; groupshared float tile[64];\nfloat other(uint l) {\nreturn "
            "tile[l ^ 1]; }\n"
            "[numthreads(64, 1, 1)] void main(uint l : SV_GroupIndex) {\ntile[l] = l;\ndst[l] = other(l); }");
        COMPARE_TEXT(
            hazardsIn(check(scratch.write("h.toml", "shader = 's.hlsl'\ngroups = [1]\ndata.dst.count = 64"))),
            "race s.hlsl:5 3 tile");

        const Module module = Shader({.shader = scratch.write("s.comp", smallShader("dst[i + 1] = src[i]"))})
                                  .compile({})
                                  .specialise({});
        scratch.write("s.spv", rawFile(Spirv(module.words, {}).dropLines().words()));
        const Ran bare = check(scratch.write("b.toml", "shader = 's.spv'\nthreads = [1024]\n" + srcAndDst));
        COMPARE_TEXT(hazardsIn(bare), "out-of-bounds s.spv: dst");
        QVERIFY(QString::fromStdString(bare.column(tables::hazards, "text").at(0))
                    .contains(QRegularExpression(R"(^at OpStore, instruction \d+ of main)")));
    }

    void aSampleSaysWhatItLeftOutAndStillSeesMirrorImages() {
        const SmallWorkload workload(
            smallShader("dst[i] = i; if (MODE == 1 && i == dst.length() - 1) dst[0] = 7"),
            "groups = [32768]\nrepeat = 8\ndata.dst.count = 2097152");
        VERIFY_CONTAINS(check(workload.file).notes(), "of its 32768 workgroups (x = 0 to ");
        COMPARE_TEXT(hazardsIn(check(workload.file, {"MODE=1"})), "race s.comp:8 8 dst");
    }

    void cooperativeMatricesAreWatched() {
        const DeviceProfile device = chooseDevice({});
        const std::optional<MatrixShape> shape =
            device.largestMatrices(ScalarType::Float16, ScalarType::Float32);
        if (!shape) {
            QSKIP("this device has none");
        }
        const SmallWorkload workload(
            fmt::format(R"(#version 460
            #extension GL_KHR_cooperative_matrix : require
            #extension GL_KHR_memory_scope_semantics : require
            #define MODE 0
            layout(local_size_x = {2}) in;
            layout(binding = 0) buffer D {{ float dst[]; }};
            shared float tile[{0} * {1}];
            void main() {{
                coopmat<float, gl_ScopeSubgroup, {0}, {1}, gl_MatrixUseAccumulator> m;
                for (uint k = gl_LocalInvocationID.x; k < tile.length(); k += {2}) tile[k] = k;
                if (MODE != 1) barrier();
                coopMatLoad(m, tile, 0, {1}, gl_CooperativeMatrixLayoutRowMajor);
                coopMatStore(m, dst, gl_WorkGroupID.x * (MODE == 2 ? 4 : {0} * {1}), MODE == 3 ? 4096 : {1}, gl_CooperativeMatrixLayoutRowMajor);
            }})",
                        shape->m, shape->n, device.subgroupSize),
            fmt::format("groups = [2]\ndata.dst.count = {}", 2 * shape->m * shape->n));
        COMPARE_TEXT(hazardsIn(check(workload.file)), "");
        COMPARE_TEXT(hazardsIn(check(workload.file, {"MODE=1"})), "race s.comp:10 12 tile");
        COMPARE_TEXT(hazardsIn(check(workload.file, {"MODE=2"})), "race s.comp:13 13 dst");
        COMPARE_TEXT(hazardsIn(check(workload.file, {"MODE=3"})), "out-of-bounds s.comp:13 dst");
    }

    void printedTextIsShownOnceAndInOrder() {
        const Ran ran =
            SmallWorkload(
                tinyShader(
                    "#extension GL_EXT_debug_printf : require\nlayout(binding = 0) buffer B { float b[]; };",
                    R"(b[i] = 1; if (i < 2) debugPrintfEXT("%d: %.1v2f, %lx%% %u", -i, vec2(0.5, i), 1ul << 40, 7))"),
                "groups = [1]\ndata.b.count = 4")
                .run();
        VERIFY_CONTAINS(ran.notes(),
                        "printf 1: 0: 0.5, 0.0, 10000000000% 7\nprintf 2: -1: 0.5, 1.0, 10000000000% 7\n");
        QVERIFY(ran.notes().find("printf 3") == std::string::npos);
    }

    void aLoopThatTheDeviceCutsIsNeverVerifiedAndNoOtherIsBlamed() {
        const auto summed = [](int own, int ofReference) {
            const std::string shader =
                smallShader("float s = 0; for (uint k = 0; k < MODE; ++k) s += src[k % 1024]; dst[i] = s");
            const SmallWorkload workload(
                shader,
                fmt::format("groups = [1]\n{}compile.defines.MODE = {}\ncheck.reference = 'plain.toml'",
                            srcAndDst, own));
            workload.scratch.write(
                "plain.toml",
                fmt::format("shader = 's.comp'\ngroups = [1]\ncompile.defines.MODE = {}", ofReference));
            return workload.run();
        };
        const bool cuts = chooseDevice({}).cutsLongLoops;
        const Ran both = summed(70'000, 100'000);
        COMPARE_TEXT(both.status(), cuts ? "unchecked" : "wrong");
        QCOMPARE(both.notes().find("lavapipe cut the loops of 's'") != std::string::npos, cuts);
        QCOMPARE(summed(60'000, 100'000).notes().find("lavapipe cut the loops of the reference") !=
                     std::string::npos,
                 cuts);
        const Ran brief = summed(60'000, 4);
        COMPARE_TEXT(brief.status(), "wrong");
        QVERIFY(brief.notes().find("lavapipe") == std::string::npos);
    }

    void anUnsafeConfigurationNeitherWinsNorIsTheYardstick() {
        const Ran ran =
            SmallWorkload(smallShader("if (i % 64 == 0) first = src[i]; if (MODE == 1) barrier(); dst[i + "
                                      "(MODE == 2 ? 1 << 28 : 0)] = first + MODE % 2",
                                      sharedFirst),
                          srcAndDst + "tune.MODE = [0, 2, 1]")
                .tune();
        COMPARE_TRIALS(ran, "unsafe", "unsafe", "verified");
        COMPARE_LIST(ran.column(tables::trials, "median_us") | std::views::take(2), "", "");
        COMPARE_TEXT(ran.result().text("configuration"), "MODE=1");
        QCOMPARE(SmallWorkload(broadcast, copied + "tune.MODE = [0, 2]").tune().outcome.ending,
                 Ending::Wrong);
    }

    void compareFailsOnlyForAHazardThatBAdds() {
        const SmallWorkload racy(broadcast, copied);
        const SmallWorkload sound(broadcast, copied + "compile.defines.MODE = 1");
        const Scratch scratch;
        for (const auto& [name, workload] : {std::pair("racy", &racy), std::pair("sound", &sound)}) {
            RunOptions options{.choice = {{workload->file}}};
            options.device.isolate = false;
            runJob(options, {.session = scratch.path(name + std::string(".vkdyno"))});
        }
        for (const auto& [ofRacy, ofSound] :
             {std::pair(racy.file, sound.file),
              std::pair(scratch.path("racy.vkdyno").string(), scratch.path("sound.vkdyno").string())}) {
            const Ran added = compare(ofSound, ofRacy);
            VERIFY_CONTAINS(added.notes(), "B adds a hazard");
            QCOMPARE(added.outcome.ending, Ending::Wrong);
            const Ran kept = compare(ofRacy, ofRacy);
            COMPARE_LIST(kept.column(tables::comparisons, "status"), "unsafe");
            QCOMPARE(kept.outcome.ending, Ending::Fine);
            QCOMPARE(compare(ofRacy, ofSound).outcome.ending, Ending::Fine);
        }
        QCOMPARE(compare(sound.file, racy.file, {"race"}).outcome.ending, Ending::Fine);
    }

    void instrumentedCodeGivesTheSameOutputs() {
        const gpu::Device device(chooseDevice({}).index);
        for (const std::string& workload :
             {example("blur.toml"), example("prefix_sum.toml"), std::string("fft"), std::string("harris")}) {
            const Plan plan = startingPlan({{workload}}, device.profile());
            Checker checker(plan, device);
            StoragePool pool(device);
            for (const Scrutiny scrutiny : {Scrutiny::AnyStray, Scrutiny::Nans, Scrutiny::Whole}) {
                const GuardedPlan guarded(plan, scrutiny, device.profile());
                QVERIFY(std::ranges::all_of(guarded.codes(), [](const GuardedPlan::Code& code) {
                    return code.instrumented.has_value();
                }));
                COMPARE_TEXT(toString(checker.check(*makeRunnable(guarded.plan(), pool)).status), "verified");
            }
        }
    }

    void aDroppedBarrierThatChangesAnOutputIsFound() {
        const gpu::Device device(chooseDevice({}).index);
        const Plan plan = startingPlan({{example("prefix_sum.toml")}, {"N=5000"}}, device.profile());
        Checker checker(plan, device);
        StoragePool pool(device);
        std::vector<Mutant> mutants = Mutant::allOf(plan);
        std::erase_if(mutants, [](const Mutant& mutant) { return mutant.kind != Mutant::DroppedBarrier; });
        std::ranges::shuffle(mutants, std::mt19937(1));
        std::multiset<Status> statuses;
        for (const Mutant& mutant : mutants | std::views::take(4)) {
            statuses.insert(mutant.statusIn(plan, checker, pool));
        }
        QVERIFY(statuses.contains(Status::Unsafe));
        QVERIFY(!statuses.contains(Status::Wrong));
    }
};

VKDYNO_TEST(HazardsTest)

} // namespace vkdyno::test

#include "hazards_test.moc"
