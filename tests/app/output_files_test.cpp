#include "support/hindered_cli.h"

namespace vkdyno::test {
namespace {

constexpr const char* releasedSession = VKDYNO_SOURCE_DIR "/tests/sessions/format1.vkdyno";

/// The script has the released session as $0.
Finished runInBash(const std::string& script, const Scratch& scratch) {
    return finish(*startProgram("bash", {"-o", "pipefail", "-c", script, releasedSession}, scratch.path()));
}

} // namespace

class OutputFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFullDiskLeavesTheOlderFiles() {
        const Strings transpose{"transpose", "--shape", "16,8", "--perm", "1,0", "--model-only"};
        for (const Strings& arguments :
             {Strings{"export", releasedSession, "--run", "1", "-o", "small.csv"},
              Strings{"export", releasedSession, "--table", "samples", "-o", "large.csv"},
              onSmallCopy("monitor", {"--seconds", "0.1", "-o", "streamed.csv"}),
              onSmallCopy("run", {"--save", "data"}),
              onSmallCopy("tune", {"--budget", "1", "--emit", "best"}),
              joined(transpose, {"--emit", "shader"})}) {
            const Scratch scratch;
            QCOMPARE(cli(arguments, scratch.path()).exitCode, 0);
            const auto before = filesBelow(scratch.path());
            QVERIFY(!before.empty());
            const Finished finished = finish(*startWithRoomFor(20, arguments, scratch.path()));
            VERIFY_CONTAINS(finished.err, "error: cannot write '");
            QCOMPARE(finished.exitCode, 2);
            QVERIFY2(filesBelow(scratch.path()) == before, arguments.back().c_str());
        }
    }

    void aFullDiskLeavesNoPartOfAWorkloadFile() {
        const Scratch scratch;
        const Finished finished =
            finish(*startWithRoomFor(20, {"init", example("copy.comp"), "-o", "copy.toml"}, scratch.path()));
        VERIFY_CONTAINS(finished.err, "error: cannot write 'copy.toml'");
        QVERIFY(filesBelow(scratch.path()).empty());
    }

    void aFullDiskCostsNeitherResultsNorTheProbeCache() {
        const Scratch scratch;
        const std::string older = "[Another%20GPU]\ncopy_bandwidth=1234.5\nfp32_peak=6789\n";
        const Path cache = scratch.write("vkdyno/ceilings.ini", older);
        const Strings home{"XDG_CACHE_HOME=" + scratch.path().string(), "MESA_SHADER_CACHE_DISABLE=true"};
        const Path report = scratch.write("report.csv", "older");
        const Finished finished = onceProbed([&] {
            return finish(*startWithRoomFor(150, onSmallCopy("run", {"-o", report}), scratch.path(), home));
        });
        VERIFY_CONTAINS(finished.err, "every job probes the device again");
        VERIFY_CONTAINS(finished.err, "the results went to standard output");
        VERIFY_CONTAINS(finished.out, ",verified,");
        QCOMPARE(finished.exitCode, 2);
        COMPARE_TEXT(contentsOf(report), "older");
        COMPARE_TEXT(contentsOf(cache), older);
        QCOMPARE(onceProbed([&] { return cli(onSmallCopy("run", {}), scratch.path(), home); }).exitCode, 0);
        VERIFY_CONTAINS(contentsOf(cache), older);
        VERIFY_CONTAINS(contentsOf(cache), "[llvmpipe");
    }

    void theOutputNeverReplacesAnInputOrASession() {
        const Scratch scratch;
        scratch.write("s.vkdyno", contentsOf(releasedSession));
        scratch.write("copy.toml", contentsOf(example("copy.toml")));
        scratch.write("copy.comp", contentsOf(example("copy.comp")));
        scratch.write("times.csv", "time_us\n1\n2\n3\n");
        scratch.write("src.npy", npyFile("'<f4'", "(4,)", std::vector<float>(4)));
        std::filesystem::create_symlink("times.csv", scratch.path("link.csv"));
        const auto before = filesBelow(scratch.path());
        for (const Strings& arguments :
             {Strings{"export", "s.vkdyno", "-o", "./s.vkdyno"},
              Strings{"export", releasedSession, "-o", "s.vkdyno"},
              Strings{"compare", "s.vkdyno", releasedSession, "-o", "s.vkdyno"},
              Strings{"merge", "s.vkdyno", "--session", "all.vkdyno", "-o", "s.vkdyno"},
              Strings{"run", "copy.toml", "--session", "new.vkdyno", "-o", "new.vkdyno"},
              Strings{"run", "copy.toml", "-o", "copy.toml"},
              Strings{"run", "copy.toml", "--set", "N=256", "-o", "copy.comp"},
              Strings{"monitor", "copy.toml", "--set", "N=256", "--seconds", "1", "--format", "csv", "-o",
                      "copy.comp"},
              Strings{"run", "copy.toml", "--data", "src=src.npy", "-o", "src.npy"},
              Strings{"detect", "times.csv", "-o", "link.csv"},
              Strings{"tune", "--replay", "times.csv", "-o", "times.csv"},
              Strings{"transpose", "--cases", "times.csv", "-o", "times.csv"}}) {
            const Finished finished = cli(arguments, scratch.path());
            VERIFY_CONTAINS(finished.err, "error: the output would overwrite the ");
            QCOMPARE(finished.exitCode, 2);
            QVERIFY(filesBelow(scratch.path()) == before);
        }
    }

    void pipesAndDescriptorsAreWrittenAsTheyAre() {
        const Scratch scratch;
        const std::string report = cli({"export", releasedSession}, scratch.path()).out;
        QVERIFY(!report.empty());
        for (const auto& [ending, expected] : {std::pair("-o /dev/stdout", report),
                                               {"-o - | cat", report},
                                               {"-o /dev/null", ""},
                                               {"-o >(cat); wait $!", report},
                                               {"-o pipe & cat pipe; wait $!", report},
                                               {"-o /dev/stdout >> log; cat log", "first\n" + report},
                                               {"-o /dev/fd/3 3>> log; cat log", "first\n" + report}}) {
            const Finished finished = runInBash(
                fmt::format("rm -f pipe; mkfifo pipe; echo first > log; vkdyno-cli export \"$0\" {}", ending),
                scratch);
            COMPARE_TEXT(finished.out, expected);
            QCOMPARE(finished.exitCode, 0);
        }
    }

    void aFullStandardOutputIsAnErrorButAFullLogIsNot() {
        const Scratch scratch;
        for (const char* command : {"export \"$0\"", "devices", "--version", "monitor buffer --format csv"}) {
            const Finished finished = runInBash(fmt::format("vkdyno-cli {} > /dev/full", command), scratch);
            VERIFY_CONTAINS(finished.err, "error: cannot write to standard output");
            QCOMPARE(finished.exitCode, 2);
        }
        const Finished finished = runInBash("vkdyno-cli run buffer --format csv 2> /dev/full", scratch);
        VERIFY_CONTAINS(finished.out, ",verified,");
        QCOMPARE(finished.exitCode, 0);
        QCOMPARE(runInBash("vkdyno-cli export absent 2> /dev/full", scratch).exitCode, 2);
    }
};

VKDYNO_TEST(OutputFilesTest)

} // namespace vkdyno::test

#include "output_files_test.moc"
