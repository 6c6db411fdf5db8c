#include "support/small_shaders.h"

namespace vkdyno::test {
namespace {

const std::string counter = "layout(binding = 2) buffer C { uint total; };";
const std::string listAndCounter = "layout(binding = 1) buffer D { float dst[]; };" + counter;
const std::string listData = srcAndDst + "data.total.fill = 0\n";

/// MODE 1 takes the inputs backwards, so that every device gives another order.
std::string appending(const std::string& store) {
    return "const uint j = MODE == 0 ? i : 1023 - i; if (src[j] > 0.5) { " + store + "; }";
}

const std::string partialSums =
    "s[gl_LocalInvocationID.x] = src[i]; barrier();\n"
    "if (gl_LocalInvocationID.x == 0) { float all = 0; for (uint k = 0; k < TERMS; ++k) all = COMBINE; "
    "dst[gl_WorkGroupID.x] = all; }";

std::string reduction(const std::string& combine, const std::string& terms = "gl_WorkGroupSize.x") {
    return smallShader(partialSums,
                       fmt::format("#define COMBINE {}\n#define TERMS {}\n"
                                   "layout(binding = 1) buffer D {{ float dst[]; }}; shared float s[128];",
                                   combine, terms));
}

} // namespace

class OrderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aListThatACounterFillsHasNoOrder_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("helpers");
        QTest::newRow("direct") << QString::fromStdString(appending("dst[atomicAdd(total, 1)] = VALUE"))
                                << "";
        QTest::newRow("through functions")
            << QString::fromStdString(appending("uint slot; reserve(slot); put(slot, VALUE)"))
            << "void reserve(out uint slot) { slot = atomicAdd(total, 1); } void put(uint at, float v) { "
               "dst[at] = v; }";
        QTest::newRow("a group at a time") << "const uint j = MODE == 0 ? i : 1023 - i; if "
                                              "(gl_LocalInvocationID.x == 0) base = atomicAdd(total, 64); "
                                              "barrier(); dst[base + gl_LocalInvocationID.x] = VALUE"
                                           << "shared uint base;";
    }

    void aListThatACounterFillsHasNoOrder() {
        QFETCH(QString, body);
        QFETCH(QString, helpers);
        const std::string value =
            "\n#define VALUE (MODE == 2 ? src[j] / 3 * 3 : MODE == 3 && j % 512 < 9 ? 0.75 : src[j])\n";
        const SmallWorkload list(
            smallShader(body.toStdString(), listAndCounter + helpers.toStdString() + value),
            listData + "tune.MODE = [0, 1, 2, 3]");
        const Ran ran = list.tune();
        COMPARE_TRIALS(ran, "verified", "verified", "verified", "wrong");
        COMPARE_TEXT(ran.column(tables::trials, "compared")[1], "dst (unordered), total");
        writeFile(list.file, contentsOf(list.file) + "check.dst.compare = 'ordered'");
        QVERIFY(list.tune({"MODE=0,1"}).column(tables::trials, "status") != Strings(2, "verified"));
    }

    void aTicketThatChoosesTheWorkKeepsTheOrder() {
        const SmallWorkload queue(
            smallShader("const uint job = atomicAdd(total, 1); dst[MODE == 0 ? job : 1023 - job] = src[job]",
                        listAndCounter),
            listData + "tune.MODE = [0, 1]");
        const Ran ran = queue.tune();
        COMPARE_TRIALS(ran, "verified", "wrong");
        VERIFY_CONTAINS(ran.column(tables::trials, "reason")[1], R"(dst.compare = "unordered" would pass)");
    }

    void listsOfOneCounterStayTogether() {
        const SmallWorkload pairs(
            smallShader(
                appending("const uint slot = atomicAdd(total, 1); dst[slot] = src[j]; keys[slot] = j"),
                listAndCounter + "layout(binding = 3) buffer K { uint keys[]; };"),
            listData + "data.keys.count = 1024\ntune.MODE = [0, 1]");
        COMPARE_TRIALS(pairs.tune(), "verified", "verified");
        pairs.scratch.write(
            "s.comp",
            smallShader("const uint slot = atomicAdd(total, 1); dst[slot] = src[i]; keys[slot] = i ^ MODE",
                        listAndCounter + "layout(binding = 3) buffer K { uint keys[]; };"));
        COMPARE_TRIALS(pairs.tune(), "verified", "wrong");
    }

    void aRecordOfSeveralElementsMovesWhole() {
        const SmallWorkload triangles(
            smallShader(
                appending(
                    "const uint at = atomicAdd(total, 3); dst[at] = 3 * j; "
                    "dst[at + 1] = 3 * j + (MODE == 2 ? 2 : 1); dst[at + 2] = 3 * j + (MODE == 2 ? 1 : 2)"),
                listAndCounter),
            "data = { src.count = 1024, dst.count = 3072, total.fill = 0 }\ntune.MODE = [0, 1, 2]");
        COMPARE_TRIALS(triangles.tune(), "verified", "verified", "wrong");
    }

    void anElementOfABucketStaysInIt() {
        const Scratch scratch;
        const std::string ends = "layout(binding = 2) buffer E { uint ends[]; };";
        scratch.write("clear.comp", smallShader("if (i < 16) ends[i] = 64 * i", ends));
        scratch.write("sort.comp",
                      smallShader("const uint j = MODE == 0 ? i : 1023 - i, at = atomicAdd(ends[j % 16], 1); "
                                  "dst[MODE == 2 ? 1023 - at : MODE == 3 ? j : at] = src[j]",
                                  "layout(binding = 1) buffer D { float dst[]; };" + ends));
        const std::string file = scratch.write(
            "w.toml", srcAndDst + "data.ends.count = 16\ntune.MODE = [0, 1, 2, 3]\nstages = [{ shader = "
                                  "'clear.comp', threads = 64 }, { shader = 'sort.comp', threads = 1024 }]");
        COMPARE_TRIALS(runJob(TuneOptions{.choice = {{file}}}), "verified", "verified", "wrong", "wrong");
    }

    void aStageThatMapsAListInheritsItsDisorder() {
        const Scratch scratch;
        scratch.write("keep.comp",
                      smallShader(appending("dst[atomicAdd(total, 1)] = src[j]"), listAndCounter));
        scratch.write("map.comp",
                      smallShader("if (i < total) mapped[i] = dst[i] * (MODE == 2 ? 3 : 2)",
                                  listAndCounter + "layout(binding = 3) buffer M { float mapped[]; };"));
        const std::string file = scratch.write(
            "w.toml", listData + "data.mapped.count = 1024\ntune.MODE = [0, 1, 2]\nstages = [{ shader = "
                                 "'keep.comp', threads = 1024 }, { shader = 'map.comp', threads = 1024 }]");
        COMPARE_TRIALS(runJob(TuneOptions{.choice = {{file}}}), "verified", "verified", "wrong");
    }

    void partialHistogramsAreSummedBinByBin() {
        const auto trialsWith = [](const std::string& index) {
            return SmallWorkload(
                       smallShader(
                           "const uint own = gl_LocalInvocationID.x; if (own < 8) bins[own] = 0; barrier(); "
                           "for (uint k = 0; k < MODE; ++k) atomicAdd(bins[uint(8 * src[" +
                               index +
                               "])], 1); "
                               "barrier(); if (own < 8) dst[8 * gl_WorkGroupID.x + own] = bins[own]",
                           "layout(binding = 1) buffer D { uint dst[]; }; shared uint bins[8];"),
                       "groups = ['16 / MODE']\ndata = { src.count = 1024, dst.count = '128 / MODE' "
                       "}\ntune.MODE = [1, 4]")
                .tune();
        };
        COMPARE_TRIALS(trialsWith("i * MODE + k"), "verified", "verified");
        COMPARE_TRIALS(trialsWith("i * MODE"), "verified", "unchecked");
    }

    void anExpectedListNeedsNoRoomToSpare() {
        const SmallWorkload odd(
            smallShader("if (i % 4 == 1) dst[atomicAdd(total, 1)] = i + MODE + 0 * src[i]", listAndCounter),
            listData + "check = { dst.file = 'odd.npy', total.compare = 'none' }");
        std::vector<float> expected(256);
        std::ranges::generate(expected, [next = 1025.0F]() mutable { return next -= 4; });
        odd.scratch.write("odd.npy", npyFile("'<f4'", "(256,)", expected));
        COMPARE_TEXT(odd.run().status() + odd.run().result().text("reason"), "verified");
        COMPARE_TEXT(odd.run({"MODE=4"}).status(), "wrong");
    }

    void theWorkloadCanSayHowToCompare() {
        const std::string shader =
            smallShader("dst[i] = MODE == 0 ? src[i] : MODE == 1 ? src[1023 - i] : MODE == 2 ? "
                        "(src[i] + src[i ^ 1]) / 2 : i == 7 ? 0 : src[i]");
        const auto trialsBy = [&](const std::string& way) {
            return SmallWorkload(shader,
                                 srcAndDst +
                                     fmt::format("tune.MODE = [0, 1, 2, 3]\ncheck.dst.compare = '{}'", way))
                .tune();
        };
        COMPARE_TRIALS(trialsBy("ordered"), "verified", "wrong", "wrong", "wrong");
        COMPARE_TRIALS(trialsBy("unordered"), "verified", "verified", "wrong", "wrong");
        COMPARE_TRIALS(trialsBy("sum"), "verified", "verified", "verified", "wrong");
        COMPARE_TEXT(trialsBy("none").status(), "unchecked");
        VERIFY_CONTAINS(trialsBy("summ").status(), "did you mean 'sum'");
    }

    void partialSumsAreRightForEveryGroupCount() {
        for (const std::string count : {"1024", "'1024 / local_size_x'"}) {
            const std::string rest =
                "data.src.count = 1024\ntune.local_size = [64, 32, 128]\ndata.dst.count = " + count;
            const Ran sums = SmallWorkload(reduction("all + s[k]"), rest).tune();
            COMPARE_TRIALS(sums, "verified", "verified", "verified");
            VERIFY_CONTAINS(sums.notes(), "the length of 'dst' depends on the group count");
            VERIFY_CONTAINS(sums.notes(), R"(dst.compare = "sum")");

            const Ran half =
                SmallWorkload(reduction("all + s[k]", "min(gl_WorkGroupSize.x, 64)"), rest).tune();
            COMPARE_TRIALS(half, "verified", "verified", "unchecked");

            const Ran maxima = SmallWorkload(reduction("max(all, s[k])"), rest).tune();
            COMPARE_TRIALS(maxima, "verified", "unchecked", "unchecked");
            COMPARE_TEXT(maxima.result().text("configuration"), "local_size=64");
            VERIFY_CONTAINS(maxima.notes(), "depends on the group count");
        }
    }
};

VKDYNO_TEST(OrderTest)

} // namespace vkdyno::test

#include "order_test.moc"
