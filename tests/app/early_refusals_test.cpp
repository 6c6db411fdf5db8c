#include "support/hindered_cli.h"
#include "support/small_shaders.h"

namespace vkdyno::test {

class EarlyRefusalsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTableThatWillBeMissingIsRefusedBeforeTheWork() {
        const Scratch scratch;
        scratch.write("space.csv", "TILE,time_ms\n8,1.5\n");
        for (const Strings& arguments :
             {onSmallCopy("tune", {"--table", "kept"}), onSmallCopy("run", {"--table", "stages"}),
              Strings{"tune", "--replay", "space.csv", "--table", "finalists"},
              Strings{"suite", "buffer", "--cpu-only", "--table", "samples"},
              Strings{"transpose", "--shape", "16,8", "--perm", "1,0", "--table", "emitted"}}) {
            const Finished refused = cli(joined(arguments, {"--session", "s.vkdyno"}), scratch.path());
            VERIFY_CONTAINS(refused.err, "there will be no table '" + arguments.back() + "'");
            QCOMPARE(refused.exitCode, 2);
            QVERIFY(!isFile(scratch.path("s.vkdyno")));
        }
    }

    void aTableThatTurnsOutEmptyDoesNotHideAWrongResult() {
        const SmallWorkload wrong(smallShader("dst[i] = 2 * src[i]"),
                                  srcAndDst + "check.dst.same_as = 'src'");
        QCOMPARE(
            cli({"run", "w.toml", "--table", "samples", "--format", "csv"}, wrong.scratch.path()).exitCode,
            1);
    }

    void anOptionMustFitItsType() {
        for (const Strings& option :
             {Strings{"--budget", "99999999999999999999"}, Strings{"--seed=-1"},
              Strings{"--seed", "18446744073709551616"}, Strings{"--timeout", "1e999"}}) {
            const Finished refused = cli(onSmallCopy("tune", option), ".");
            VERIFY_CONTAINS(refused.err, "does not fit");
            QCOMPARE(refused.exitCode, 2);
        }
    }

    void dataMustFitItsType() {
        const auto statusWith = [](const std::string& entry) {
            const SmallWorkload halves(smallShader("src[i] = float(narrow[i])",
                                                   "#extension GL_EXT_shader_16bit_storage : require\n"
                                                   "layout(binding = 1) buffer N { float16_t narrow[]; };"),
                                       "groups = [1]\ndata.src.count = 64\ndata.narrow = { " + entry + " }");
            std::vector<float> values(64, 65504);
            halves.scratch.write("fits.npy", npyFile("'<f4'", "(64,)", values));
            values[9] = 70000;
            halves.scratch.write("large.npy", npyFile("'<f4'", "(64,)", values));
            return halves.run().status();
        };
        COMPARE_TEXT(statusWith("file = 'fits.npy'"), "unchecked");
        VERIFY_CONTAINS(statusWith("file = 'large.npy'"),
                        "holds 70000 as its scalar 9, which does not fit the shader's float16");
        for (const char* entry : {"count = 70000, fill = 'index'", "count = 64, fill = 'normal(0, 30000)'",
                                  "count = 64, fill = '1e400'"}) {
            VERIFY_CONTAINS(statusWith(entry), "does not fit");
        }
    }
};

VKDYNO_TEST(EarlyRefusalsTest)

} // namespace vkdyno::test

#include "early_refusals_test.moc"
