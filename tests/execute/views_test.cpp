#include "execute/gpu_runnable.h"
#include "plan/planner.h"
#include "support/small_shaders.h"
#include "workload/loader.h"

namespace vkdyno::test {
namespace {

const std::string twoBuffers =
    "layout(binding = 0) buffer A { float a[]; }; layout(binding = 1) buffer B { float b[]; };";

const std::string twoPointers =
    "layout(buffer_reference) buffer F { float v[]; }; layout(binding = 0) readonly buffer T { F a; F b; };";

const std::string linkedNodes = R"(layout(buffer_reference) buffer Node;
    layout(buffer_reference, std430) buffer Node { Node next; int value; };
    struct Item { Node next; int value; };
    layout(binding = 0) readonly buffer Items { Item items[]; };
    layout(binding = 1) buffer Sums { int sums[]; };)";

const std::string walk = "int sum = items[i].value; for (Node n = items[i].next; uint64_t(n) != 0; n = "
                         "n.next) sum += n.value; sums[i] = sum";

/// Runs `stages`, which may name s.comp.
Ran runStages(const std::string& shader, const std::string& stages) {
    const Scratch scratch;
    scratch.write("s.comp", shader);
    return run(scratch.write("w.toml", stages));
}

} // namespace

class ViewsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rangesOfOneAllocationStartFromItAndAreWrittenIntoIt() {
        const SmallWorkload workload(tinyShader(twoBuffers, "b[i] += a[i] + a.length()"), R"(groups = [1]
            data.pool = { count = 40, fill = "index" }
            data.a = { in = "pool", offset = 64, count = 5 }
            data.b = { in = "pool", offset = 128 })");
        const Ran ran = workload.run();
        COMPARE_NUMBERS(ran.numbers("b"), 53, 55, 57, 59, 36, 37, 38, 39);
        QCOMPARE(ran.numbers("pool").at(33), 55);
        QCOMPARE(ran.numbers("pool").at(31), 31);
    }

    void whatIsWrittenThroughAnOverlapIsPutBackBeforeEachRun() {
        const SmallWorkload workload(tinyShader(twoBuffers, "b[i] = 2 * a[16 + i]"), R"(groups = [1]
            data.a = { count = 32, fill = "index" }
            data.b = { in = "a", offset = 64, count = 4 })");
        const gpu::Device device(chooseDevice({}).index);
        const auto loaded = std::make_shared<Workload>(loadWorkload(workload.file));
        StoragePool pool(device);
        GpuRunnable runnable(
            Planner(problemsOf(loaded, device.profile()).front(), readShaders(*loaded), device.profile())
                .plan({}),
            pool);
        runnable.run({3});
        COMPARE_NUMBERS(numbersOf(runnable.read("b").array()), 32, 34, 36, 38);
    }

    void aMissedWriteShowsBesideAnInputInTheSameAllocation() {
        const SmallWorkload workload(tinyShader(twoBuffers, "if (i < 3) b[i] = a[i]"), R"(groups = [1]
            data = { pool.bytes = 128, a = { in = "pool", count = 4 }, b = { in = "pool", offset = 64, count = 4 } }
            check.b.same_as = "a")");
        const Ran ran = workload.run();
        COMPARE_TEXT(ran.status(), "wrong");
        VERIFY_CONTAINS(ran.result().text("reason"), "b[3]");
    }

    void oneRangeCanBeBoundTwice() {
        const SmallWorkload workload(tinyShader(twoBuffers, "b[i] = a[i] + 1"), R"(groups = [1]
            bind = { a = "x", b = "x" }
            data = { pool = { count = 32, fill = "index" }, x = { in = "pool", offset = 64, count = 4 } })");
        COMPARE_NUMBERS(workload.run().numbers("x"), 17, 18, 19, 20);
    }

    void aViewThatDoesNotFitIsRefusedByName() {
        for (const auto& [entries, cause] : std::map<std::string, std::string>{
                 {"a = { in = 'pool', offset = 64, count = 17 }", "takes the bytes from 64 to 132"},
                 {"a = { in = 'pool', offset = 128 }", "starts at byte 128"},
                 {"a = { in = 'pool', offset = 2, count = 4 }", "minStorageBufferOffsetAlignment"},
                 {"a = { in = 'poll' }", "did you mean 'pool'"},
                 {"a = { in = 'a' }", "itself a part"},
                 {"a = { offset = 64 }", "needs in ="},
                 {"a = { in = 'pool', level = 1 }", "no levels"},
                 {"a = { in = 'pool', fill = 1 }, c = { in = 'pool', fill = 2 }",
                  "both are given contents"}}) {
            const SmallWorkload workload(
                tinyShader(twoBuffers, "b[i] = a[i]"),
                fmt::format("groups = [1]\ndata = {{ pool.bytes = 128, b.count = 4, {} }}", entries));
            VERIFY_CONTAINS(workload.run().status(), cause);
        }
    }

    void rawBytesKeepTheirPaddingAndAPackedFileSaysThatItGainsSome() {
        const SmallWorkload workload(
            tinyShader(
                "layout(binding = 0) buffer A { vec3 a[]; }; layout(binding = 1) buffer B { float b[]; };",
                "b[i] = a[i % a.length()].x"),
            "groups = [1]\ndata.b.count = 4");
        const std::vector<float> twelve{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
        const auto with = [&](const std::string& name, const std::string& bytes) {
            return run(workload.file, {}, {"a=" + workload.scratch.write(name, bytes)});
        };
        const Ran raw = with("a.bin", rawFile(twelve));
        COMPARE_NUMBERS(raw.numbers("b"), 0, 4, 8, 0);
        VERIFY_CONTAINS(raw.notes(), "read as 3 elements");
        const Ran packed = with("a.npy", npyFile("'<f4'", "(4, 3)", twelve));
        COMPARE_NUMBERS(packed.numbers("b"), 0, 3, 6, 9);
        VERIFY_CONTAINS(packed.notes(), "16 B an element, of which 4 are padding (25%)");
        VERIFY_CONTAINS(with("short.bin", rawFile(twelve).substr(4)).status(),
                        "44 bytes, which make no whole number");
        VERIFY_CONTAINS(with("a.csv", "1,2,3\n4,5,6\n7,8,9\n").status(), "name raw bytes .bin");
    }

    void addressesInABufferFormAList() {
        const Ran ran = SmallWorkload(tinyShader(linkedNodes, walk), R"x(groups = [1]
            data.sums.count = 4
            data.items = { count = 4, fill.value = "index", addresses.next = "&items + if(index == 3, -1, 16 * (index + 1))" })x")
                            .run();
        COMPARE_NUMBERS(ran.numbers("sums"), 6, 6, 5, 3);
        COMPARE_NUMBERS(ran.numbers("items", "next"), 16, 32, 48, 0x1p64);
    }

    void theAddressesInADumpAreMovedAndAReferenceGetsItsOwn() {
        const SmallWorkload workload(tinyShader(linkedNodes, walk), R"x(groups = [1]
            check.reference = "plain.toml"
            data.sums.count = 4
            data.items = { file = "dump.bin", addresses.next = "&items + if(stored == 0, -1, stored - 4096)" })x");
        workload.scratch.write("plain.toml", "shader = 's.comp'\ngroups = [1]");
        workload.scratch.write("dump.bin",
                               rawFile<std::uint64_t>({4096 + 48, 1, 0, 10, 4096, 100, 4096 + 16, 1000}));
        const Ran ran = workload.run();
        COMPARE_TEXT(ran.status(), "verified");
        COMPARE_NUMBERS(ran.numbers("sums"), 1011, 10, 1111, 1010);
    }

    void whatIsWrittenThroughAStoredAddressIsAnOutput() {
        const std::string shader = tinyShader(R"(layout(buffer_reference) readonly buffer In { float v[]; };
            layout(buffer_reference) writeonly buffer Out { float v[]; };
            layout(binding = 0) buffer Table { In src; Out dst; } table;)",
                                              "table.dst.v[i] = table.src.v[i] + i / 3");
        const std::string data = "groups = [1]\ndata.src = { count = 4, fill = 'index' }\n";
        COMPARE_TEXT(
            SmallWorkload(shader, data + "data.dst.count = 4\ncheck.dst.same_as = 'src'").run().status(),
            "wrong");
        VERIFY_CONTAINS(SmallWorkload(shader, data).run().status(), "'dst' of 'table' is a buffer address");
        VERIFY_CONTAINS(SmallWorkload(shader, data + "data.table.addresses.dst = '&src + 20'").run().status(),
                        "byte 20 of 'src', which has 16");
        const SmallWorkload byPlace(shader,
                                    data + "data.c.count = 5\ndata.table.addresses.0 = ['&src', '&c + 4']");
        QCOMPARE(byPlace.run().numbers("c").at(4), 4);
    }

    void fillAndCopyStagesRunInOrder() {
        const Ran ran = runStages(
            tinyShader(twoBuffers, "a[i] += i; b[i] = 0"),
            R"(data = { a.count = 4, b.count = 4, pool.count = 20, tail = { in = "pool", offset = 64 } }
            stages = [{ fill = "a", with = 2.5 }, { shader = "s.comp", groups = [1] }, { copy = "a", to = "kept" },
                      { fill = "pool", with = -1 }, { copy = "kept", to = "tail" }])");
        COMPARE_NUMBERS(ran.numbers("kept"), 2.5, 3.5, 4.5, 5.5);
        QCOMPARE(ran.numbers("pool").at(15), -1);
        QCOMPARE(ran.numbers("pool").at(19), 5.5);
        COMPARE_LIST(ran.column(tables::stages, "stage"), "fill", "s", "copy", "fill_2", "copy_2");
    }

    void aSettingWithAStagesNameReachesOnlyThatStage() {
        const Scratch scratch;
        scratch.write(
            "s.comp",
            tinyShader("layout(constant_id = 0) const int K = 1; layout(binding = 0) buffer O { int o[]; };",
                       "o[i] = K"));
        const Path workload = scratch.write("w.toml", R"(data = { a.count = 4, b.count = 4 }
            stages = [{ name = "one", shader = "s.comp", groups = [1], bind.o = "a", values.K = 2 },
                      { name = "two", shader = "s.comp", groups = [1], bind.o = "b" }])");
        for (const auto& [setting, a, b] : {std::tuple("one.K=5", 5, 1), std::tuple("two.K=5", 2, 5)}) {
            const Ran ran = run(workload, {setting});
            QCOMPARE(ran.numbers("a").front(), a);
            QCOMPARE(ran.numbers("b").front(), b);
        }
    }

    void aTransferThatVulkanCannotDoIsRefused() {
        for (const auto& [stage, cause] :
             std::map<std::string, std::string>{{"copy = 'a', to = 'wide'", "a copy needs the same size"},
                                                {"copy = 'a', to = 'a'", "overlap"},
                                                {"copy = 'a'", "needs to ="},
                                                {"fill = 'wide', with = 1", "repeats 4 bytes"},
                                                {"fill = 'a', with = 300", "cannot be filled with 300"}}) {
            const bool hasA = stage.find("'a'") != std::string::npos;
            const bool hasWide = stage.find("'wide'") != std::string::npos;
            VERIFY_CONTAINS(
                runStages("",
                          fmt::format("{}\n{}\nstages = [{{ {} }}]",
                                      hasA ? "data.a = { count = 4, type = 'uint8' }" : "",
                                      hasWide ? "data.wide = { count = 4, type = 'float64' }" : "", stage))
                    .status(),
                cause);
        }
    }

    void whatFillsAndCopiesLeaveIsNotTheShadersWork() {
        const auto notesOf = [](const std::string& body, const std::string& stages) {
            return runStages(tinyShader(twoBuffers, body),
                             "data.a = { count = 4, fill = 2 }\ndata.b.count = 4\ncheck.b.same_as = 'a'\n" +
                                 stages)
                .notes();
        };
        const std::string shader = "{ shader = 's.comp', groups = [1] }";
        for (const std::string transfer : {"{ copy = 'a', to = 'b' }", "{ fill = 'b', with = 2 }"}) {
            VERIFY_CONTAINS(
                notesOf("if (a[i] < 0) b[i] = 1", fmt::format("stages = [{}, {}]", transfer, shader)),
                "unchecked: the run changed nothing");
            VERIFY_CONTAINS(notesOf("b[i] = 9 * a[i]", fmt::format("stages = [{}, {}]", shader, transfer)),
                            "unchecked: the run changed nothing");
        }
        QVERIFY(notesOf("b[i] += a[i] - 1", fmt::format("stages = [{{ fill = 'b', with = 1 }}, {}]", shader))
                    .find("unchecked") == std::string::npos);
    }

    void aDefineThatMakesTheReferenceTheSameCodeProvesNothing() {
        const SmallWorkload workload(smallShader("dst[i] = src[i] + MODE"),
                                     srcAndDst + "compile.defines.MODE = 0\ncheck.reference = 'plain.toml'");
        workload.scratch.write("plain.toml", "shader = 's.comp'\nthreads = [1024]\ncompile.defines.MODE = 0");
        COMPARE_TEXT(workload.run().status(), "verified");
        VERIFY_CONTAINS(workload.run({"MODE=1"}).notes(),
                        "unchecked: the defines that were set have made the reference the same code");
    }

    void aSwapLeavesNoViewOrAddressBehind() {
        const std::string swapped =
            "groups = [1]\nrepeat = 2\nswap = ['a', 'b']\ndata.a.count = 4\ndata.b.count = 4\n";
        VERIFY_CONTAINS(SmallWorkload(tinyShader(twoBuffers + "layout(binding = 2) buffer C { float c[]; };",
                                                 "b[i] = a[i] + c[0]"),
                                      swapped + "data.c = { in = 'a' }")
                            .run()
                            .status(),
                        "'c' is a part of 'a', and would not follow");
        VERIFY_CONTAINS(SmallWorkload(tinyShader(twoPointers, "b.v[i] = a.v[i] + 1"),
                                      swapped + "data.T.addresses = { a = '&a', b = '&b' }")
                            .run()
                            .status(),
                        "'T' holds the address of 'a'");
    }

    void anInputThatSharesItsPointersTypeWithAnOutputNeedsNoCheck() {
        const std::string data = "groups = [1]\ndata.a.count = 4\ndata.b.count = 4\ndata.T.addresses = { a = "
                                 "'&a', b = '&b' }\ncheck.b.same_as = 'a'";
        COMPARE_TEXT(SmallWorkload(tinyShader(twoPointers, "b.v[i] = a.v[i]"), data).run().status(),
                     "verified");
        VERIFY_CONTAINS(
            SmallWorkload(tinyShader(twoPointers, "b.v[i] = a.v[i]; a.v[i] = 0"), data).run().notes(),
            "nothing to compare 'a' with");
    }

    void aPartIsCheckedAgainstAPart() {
        COMPARE_TEXT(SmallWorkload(tinyShader(twoBuffers, "b[i] = a[i] * (i < 2 ? 1 : 7)"), R"(groups = [1]
            data = { a.count = 4, b.count = 4, aLow = { in = "a", count = 2 }, bLow = { in = "b", count = 2 } }
            check = { bLow.same_as = "aLow", b.compare = "none" })")
                         .run()
                         .status(),
                     "verified");
    }

    void aSubgroupThatWaitsAloneGoesOn() {
        const Ran ran = SmallWorkload(R"(#version 450
            #extension GL_KHR_shader_subgroup_basic : require
            layout(local_size_x = 64) in;
            layout(binding = 0) buffer B { int b[]; };
            void main() { if (gl_SubgroupID == 0) for (int k = 0; k < 3; ++k) { subgroupBarrier(); if (subgroupElect()) b[0] = k; } })",
                                      "groups = [1]\ndata.b.count = 1")
                            .run();
        COMPARE_NUMBERS(ran.numbers("b"), 2);
    }

    void smallFloatsAreFilledSavedAndCheckedByTheirValues() {
        const auto checked = [](const char* change, const char* type, const char* stored) {
            return SmallWorkload(
                       tinyShader(fmt::format("layout(binding = 0) buffer A {{ {0} a[]; }}; layout(binding = "
                                              "1) buffer B {{ {0} b[]; }};",
                                              stored),
                                  fmt::format("b[i] = {}(a[i] + {})", stored, change)),
                       fmt::format("groups = [1]\ndata.a = {{ count = 4, type = '{0}', fill = 1.5 }}\ndata.b "
                                   "= {{ count = 4, type = '{0}' }}\ncheck.b.same_as = 'a'",
                                   type))
                .run();
        };
        for (const auto& [type, stored] :
             {std::pair("bfloat16", "uint16_t"), {"float8_e4m3", "uint8_t"}, {"float8_e5m2", "uint8_t"}}) {
            const Ran same = checked("0", type, stored);
            COMPARE_TEXT(same.status(), "verified");
            COMPARE_NUMBERS(same.numbers("b"), 1.5, 1.5, 1.5, 1.5);
            COMPARE_TEXT(checked("3", type, stored).status(), "wrong");
        }
    }

    void eachCaseHasItsOwnDefinesAndSoHasItsReference() {
        const SmallWorkload workload(
            tinyShader("layout(binding = 0) buffer B { T b[]; };", "b[i] = T(SCALE * i)"), R"(groups = [1]
            data.b.count = 4
            compile.defines.SCALE = 1
            check.reference = "plain.toml"
            cases = [{ name = "whole", defines.T = "int" }, { name = "real", defines = { T = "float", SCALE = 0.5 } }])");
        workload.scratch.write("plain.comp", tinyShader("layout(binding = 0) buffer B { T b[]; };",
                                                        "b[3 - i] = T(SCALE * (3 - i))"));
        workload.scratch.write("plain.toml",
                               "shader = 'plain.comp'\ngroups = [1]\ncompile.defines.SCALE = 1");
        const Ran ran = workload.run();
        COMPARE_LIST(ran.column(tables::results, "status"), "verified", "verified");
        COMPARE_NUMBERS(ran.numbers("w-whole/b"), 0, 1, 2, 3);
        COMPARE_NUMBERS(ran.numbers("w-real/b"), 0, 0.5, 1, 1.5);
        COMPARE_NUMBERS(workload.run({"SCALE=2"}).numbers("w-real/b"), 0, 2, 4, 6);
    }

    void theComputeOnlyQueueIsNamedOnlyWhereItWasTaken() {
        const Ran ran =
            SmallWorkload(smallShader("dst[i] = src[i]"), srcAndDst + "pipeline.queue = 'compute'").run();
        COMPARE_TEXT(ran.result().text("pipeline"),
                     chooseDevice({}).features.contains(computeOnlyQueue) ? "queue=compute" : "");
        QVERIFY(ran.result().number("median_us") > 0);
    }
};

VKDYNO_TEST(ViewsTest)

} // namespace vkdyno::test

#include "views_test.moc"
