#include "support/small_shaders.h"

namespace vkdyno::test {

class BlindChecksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCheckThatCannotFailIsNoCheck_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("check");
        QTest::addColumn<QString>("cause");
        QTest::newRow("NaN") << "dst[i] = sqrt(src[i] - 2)"
                             << ""
                             << "'dst' is NaN or infinite";
        QTest::newRow("infinite") << "dst[i] = exp(200 + src[i])"
                                  << ""
                                  << "'dst' is infinite";
        QTest::newRow("unwritten") << "if (src[i] > 2) dst[i] = 1"
                                   << ""
                                   << "100% of 'dst' was never written";
        QTest::newRow("unchanged") << "dst[i] *= min(1 + src[i], 1)"
                                   << ""
                                   << "the run changed nothing in 'dst'";
        QTest::newRow("NaN in place") << "if (i % 2 == 0) dst[i] += sqrt(src[i] - 2)"
                                      << ""
                                      << "NaN or infinite";
        QTest::newRow("loose") << "dst[i] += src[i] / 100"
                               << "check.dst.abs = 0.1"
                               << "also pass 'dst' left as it started";
        QTest::newRow("loose nmse") << "dst[i] += src[i] / 100"
                                    << "check.dst.nmse = 0.01"
                                    << "left as it started";
        QTest::newRow("sum of a swap")
            << "if (i < 512) { float t = dst[i]; dst[i] = dst[i + 512]; dst[i + 512] = t + 0 * src[i]; }"
            << "check.dst.compare = 'sum'"
            << "left as it started";
    }

    void aCheckThatCannotFailIsNoCheck() {
        QFETCH(QString, body);
        QFETCH(QString, check);
        QFETCH(QString, cause);
        const std::string rest = srcAndDst + "tune.MODE = [0, 1]\n" + check.toStdString();
        const SmallWorkload alone(smallShader(body.toStdString()), rest);
        const Ran stopped = alone.tune();
        COMPARE_TEXT(stopped.status(), "unchecked");
        VERIFY_CONTAINS(stopped.result().text("reason"), cause.toStdString());
        VERIFY_CONTAINS(stopped.notes(), "--unchecked");
        QCOMPARE(stopped.outcome.ending, Ending::BadInput);
        QCOMPARE(stopped.log.table(tables::trials).rowCount(), 0U);

        const Ran forced = alone.tune({}, {.unchecked = true});
        COMPARE_TRIALS(forced, "unchecked", "unchecked");
        QVERIFY(forced.result().number("median_us") > 0);
        QCOMPARE(forced.outcome.ending, Ending::Fine);

        const SmallWorkload referred(smallShader(body.toStdString()), rest + "\ncheck.reference = 'r.toml'");
        referred.scratch.write("r.toml", "shader = 's.comp'\nthreads = [1024]");
        COMPARE_TEXT(referred.run().status(), "unchecked");
        VERIFY_CONTAINS(referred.run().result().text("reason"), cause.toStdString());
    }

    void oneFieldOfNansIsEnough() {
        const Ran ran = run(example("nbody.toml"), {"softening=0", "N=64"});
        COMPARE_TEXT(ran.status(), "unchecked");
        VERIFY_CONTAINS(ran.result().text("reason"), "'moved.position' is NaN");
    }

    void oneFieldThatHardlyMovesIsEnough() {
        const SmallWorkload bodies(
            smallShader(
                "body[i].speed -= 1e-3; if (MODE == 0) body[i].place += 1e-4 * src[i]",
                "struct Body { float place; float speed; }; layout(binding = 1) buffer B { Body body[]; };"),
            "data = { src.count = 1024, body = { count = 1024, fill = { place = 'uniform(1024, 2000)', "
            "speed = 'uniform(0, 1)' } } }\ntune.MODE = [0, 1]");
        const Ran ran = bodies.tune();
        COMPARE_TEXT(ran.status(), "unchecked");
        VERIFY_CONTAINS(ran.result().text("reason"), "'body.place' left as it started");
    }

    void integersThatNobodyFilledProveNothing() {
        const std::string shader = smallShader(
            "dst[i] = keys[i] + (MODE == 0 ? keys[i ^ 1] : 0)",
            "layout(binding = 1) buffer D { uint dst[]; }; layout(binding = 2) buffer K { uint keys[]; };");
        const std::string rest = "tune.MODE = [0, 1]\ndata.dst.count = 1024\ndata.keys.count = 1024\n";
        const Ran zeros = SmallWorkload(shader, rest).tune();
        COMPARE_TEXT(zeros.status(), "unchecked");
        VERIFY_CONTAINS(zeros.result().text("reason"), "'keys' has no fill");
        COMPARE_TRIALS(SmallWorkload(shader, rest + "data.keys.fill = 'index'").tune(), "verified", "wrong");
    }

    void aRunThatChangedNothingHasNoRate() {
        const SmallWorkload idle(smallShader("if (i < MODE) dst[i] += src[i]"),
                                 srcAndDst + "work.flops = 1024");
        const Row row = idle.run().result();
        QVERIFY(row.number("median_us") && !row.number("gb_per_s") && !row.number("gflop_per_s") &&
                !row.number("of_limit") && row.text("explanation").empty());
        QVERIFY(idle.run({"MODE=1"}).result().number("gb_per_s") > 0);
    }

    void aFlagThatStaysClearIsStillChecked() {
        const SmallWorkload flagged(smallShader("dst[i] = 2 * src[i]; if (MODE == 1 && i == 5) errors = 1",
                                                "layout(binding = 1) buffer D { float dst[]; }; "
                                                "layout(binding = 2) buffer E { uint errors; };"),
                                    srcAndDst + "data.errors.fill = 0\ntune.MODE = [0, 1, 2]");
        COMPARE_TRIALS(flagged.tune(), "verified", "wrong", "verified");
    }

    void namingOneOutputDoesNotExcuseAnother() {
        const SmallWorkload two(
            smallShader("dst[i] = src[i]; if (MODE != 1) other[i] = src[i] + MODE / 3",
                        "layout(binding = 1) buffer D { float dst[]; }; layout(binding = 2) buffer O { float "
                        "other[]; };"),
            srcAndDst + "data.other.count = 1024\ncheck.dst.same_as = 'src'\ntune.MODE = [0, 1, 2, 3]");
        const Ran tuned = two.tune();
        COMPARE_TRIALS(tuned, "verified", "wrong", "verified", "wrong");
        COMPARE_TEXT(tuned.result().text("against"), "start");
        COMPARE_TEXT(tuned.result().text("compared"), "dst (reference), other (start)");
        VERIFY_CONTAINS(tuned.notes(), ", matches the start");

        COMPARE_TEXT(two.run().status(), "unchecked");
        VERIFY_CONTAINS(two.run().result().text("reason"), "nothing to compare 'other' with");
        VERIFY_CONTAINS(two.run({"MODE=1"}).result().text("reason"), "100% of 'other' was never written");
        writeFile(two.file, contentsOf(two.file) + "check.other.compare = 'none'");
        const Row excused = two.run().result();
        COMPARE_TEXT(excused.text("status") + " " + excused.text("against") + " " + excused.text("compared"),
                     "verified reference dst");
    }

    void stateCountsThoughALaterStageReadsIt() {
        const Scratch scratch;
        scratch.write("step.comp", smallShader("if (MODE == 0 || i == 0) src[i] += 1", ""));
        scratch.write("peek.comp", smallShader("dst[i] = src[0]"));
        const std::string file = scratch.write(
            "w.toml", srcAndDst + "tune.MODE = [0, 1]\nstages = [{ shader = 'step.comp', threads = 1024 }, "
                                  "{ shader = 'peek.comp', threads = 1024 }]");
        const Ran ran = runJob(TuneOptions{.choice = {{file}}});
        COMPARE_TRIALS(ran, "verified", "wrong");
        VERIFY_CONTAINS(ran.column(tables::trials, "reason")[1], "1023 of those were left as they started");
    }

    void aConfigurationMustNotSpoilAnInput() {
        for (const char* check : {"", "check.dst.same_as = 'src'"}) {
            const SmallWorkload spoiling(smallShader("dst[i] = src[i];\n#if MODE\nsrc[i] = 0;\n#endif\n"),
                                         srcAndDst + "tune.MODE = [0, 1]\n" + check);
            COMPARE_TRIALS(spoiling.tune(), "verified", "wrong");
        }
    }

    void theTotalOfAScansTopLevelIsNoOutput() {
        const Scratch scratch;
        std::filesystem::copy(example(""), scratch.path());
        const std::string text = contentsOf(example("prefix_sum.toml"));
        const std::size_t line = text.find("whole     = { compare");
        scratch.write("prefix_sum.toml", std::string(text).insert(line, "#"));
        const Row row = run(scratch.path("prefix_sum.toml"), {"N=5000"}).result();
        COMPARE_TEXT(row.text("status") + " " + row.text("compared"), "verified sums");
    }
};

VKDYNO_TEST(BlindChecksTest)

} // namespace vkdyno::test

#include "blind_checks_test.moc"
