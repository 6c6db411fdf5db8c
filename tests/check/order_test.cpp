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
