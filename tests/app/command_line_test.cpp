#include "session/session_reader.h"
#include "support/programs.h"
#include "support/workloads.h"

#include <csignal>

namespace vkdyno::test {
namespace {

/// The columns of `wanted` that the CSV's header lacks.
std::string missingColumns(const std::string& csv, const QString& wanted) {
    const QStringList header = QString::fromStdString(csv).section('\n', 0, 0).split(',');
    QStringList missing = wanted.split(',');
    missing.removeIf([&](const QString& column) { return header.contains(column); });
    return missing.join(',').toStdString();
}

const Strings noDriver{"VK_DRIVER_FILES=/nonexistent.json"};

bool hasSamples(const Path& session) {
    return errorOf([&] { SessionReader(session).readRun({}); }) == "no error" &&
           SessionReader(session).readRun({}).table(tables::monitor).rowCount() > 0;
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachCommandHasItsColumnsAndExportRepeatsThem() {
        const Scratch scratch;
        COMPARE_TEXT(
            missingColumns(cli({"devices", "--format", "csv"}, scratch.path()).out, "index,name,type"), "");
        Strings printed;
        for (auto [arguments, columns] :
             {std::pair(Strings{"run", "buffer"},
                        "workload,status,median_us,low_us,high_us,samples,gb_per_s,gflop_per_s,of_limit"),
              std::pair(Strings{"monitor", "buffer", "--seconds", "0.2"},
                        "workload,index,time_us,anomalies,recommendations,forecast_us"),
              std::pair(Strings{"tune", fixture("tuning/shortcut.toml")}, "MODE,status,median_us")}) {
            arguments.insert(arguments.end(), {"--format", "csv", "--session", "s.vkdyno"});
            const Finished finished = cli(arguments, scratch.path(), {"LC_ALL=de_DE.UTF-8"});
            QCOMPARE(finished.exitCode, 0);
            COMPARE_TEXT(missingColumns(finished.out, columns), "");
            VERIFY_CONTAINS(finished.out, "not a GPU's");
            VERIFY_CONTAINS(finished.err, "not a GPU's");
            printed.push_back(finished.out);
        }
        for (std::size_t index = 0; index < printed.size(); ++index) {
            COMPARE_TEXT(cli({"export", "s.vkdyno", "--run", std::to_string(index + 1), "--format", "csv"},
                             scratch.path(), noDriver)
                             .out,
                         printed[index]);
        }
        QCOMPARE(cli({"export", "s.vkdyno", "--run", "1", "--table", "samples", "--output", "raw.csv"},
                     scratch.path())
                     .exitCode,
                 0);
        COMPARE_TEXT(missingColumns(contentsOf(scratch.path("raw.csv")), "workload,round,time_us"), "");
        QCOMPARE(
            cli({"export", "s.vkdyno", "--table", "monitor", "--output", "raw.csv"}, scratch.path()).exitCode,
            2);
        VERIFY_CONTAINS(contentsOf(scratch.path("raw.csv")), "time_us");
        QCOMPARE(cli({"export", "s.vkdyno", "--output", "./s.vkdyno"}, scratch.path()).exitCode, 2);
    }

    void aWrongResultExitsWithOne() {
        const Finished finished =
            cli({"run", example("copy.toml"), "--set", "N=100", "--set", "count=60", "--format", "csv"}, ".");
        QCOMPARE(finished.exitCode, 1);
        VERIFY_CONTAINS(finished.out, ",wrong,");
        VERIFY_CONTAINS(finished.err, "dst[60][0] is nan (never written)");
    }

    void badInputGivesOneMessageAndExitsWithTwo() {
        const Scratch scratch;
        scratch.write("typo.toml", "shader = 'x.comp'\nthraeds = [1]\n");
        scratch.write("missing.toml", "\nshader = 'x.comp'\nthreads = [1]\n");
        scratch.write("syntax.comp", "#version 450\nvoid main() {\n    int x = ;\n}\n");
        for (const auto& [arguments, message] :
             {std::pair(Strings{"run", "typo.toml"}, "error: typo.toml:2: "),
              std::pair(Strings{"run", "missing.toml"}, "error: missing.toml:2: "),
              std::pair(Strings{"tune", "syntax.comp"}, "error: syntax.comp:3: "),
              std::pair(Strings{"run", "bufer"}, "did you mean 'buffer'?"),
              std::pair(Strings{"run", "buffer", "--fromat", "csv"}, "--fromat"),
              std::pair(Strings{"run", "buffer", "--device", "7"}, "no device matches '7'"),
              std::pair(Strings{"run", "buffer", "--output", "."}, "not an ordinary file"),
              std::pair(Strings{"run", "buffer", "--table", "sample"}, "sample"),
              std::pair(Strings{"monitor", "buffer", "--seconds", "0,5"}, "0,5"),
              std::pair(Strings{"export", "typo.toml"}, "not a vkdyno session")}) {
            const Finished finished = cli(arguments, scratch.path());
            VERIFY_CONTAINS(finished.err, message);
            // A compiler's error also shows its line.
            QCOMPARE(std::ranges::count(finished.err, '\n'), arguments.back() == "syntax.comp" ? 2 : 1);
            QCOMPARE(finished.exitCode, 2);
            COMPARE_TEXT(finished.out, "");
        }
    }

    void noDeviceExitsWith77() {
        const Scratch scratch;
        for (const Strings& arguments : {Strings{"devices"}, Strings{"run", "buffer"}}) {
            const Finished finished = cli(arguments, scratch.path(), noDriver);
            QCOMPARE(finished.exitCode, 77);
            VERIFY_CONTAINS(finished.err, "mesa-vulkan-drivers");
        }
        QCOMPARE(cli({"run", "buffer", "--require-gpu"}, scratch.path()).exitCode, 77);
        QCOMPARE(cli({"init", example("copy.comp")}, scratch.path(), noDriver).exitCode, 0);
    }

    void anInterruptOrAKillKeepsWhatWasMeasured() {
        for (const int signal : {SIGINT, SIGKILL}) {
            const Scratch scratch;
            const auto process =
                startProgram(VKDYNO_CLI, {"monitor", "buffer", "--session", "s.vkdyno"}, scratch.path());
            EVENTUALLY(hasSamples(scratch.path("s.vkdyno")));
            kill(static_cast<pid_t>(process->processId()), signal);
            QCOMPARE(finish(*process).exitCode, signal == SIGINT ? 130 : -1);
            const RunLog log = SessionReader(scratch.path("s.vkdyno")).readRun({});
            const auto samples = static_cast<double>(log.table(tables::monitor).rowCount());
            QVERIFY(signal == SIGINT
                        ? log.table(tables::results).records().at(0).row.number("samples") == samples
                        : samples > 0);
        }
    }
};

VKDYNO_TEST(CommandLineTest)

} // namespace vkdyno::test

#include "command_line_test.moc"
