#include "app/cli/arguments.h"
#include "jobs/command_line.h"
#include "support/programs.h"
#include "support/workloads.h"

namespace vkdyno::test {
namespace {

Strings afterParsing(const Strings& arguments) {
    std::vector<const char*> words{"vkdyno-cli"};
    std::ranges::transform(arguments, std::back_inserter(words), &std::string::c_str);
    const auto request = std::get<vkdyno::cli::Request>(
        vkdyno::cli::parseArguments(static_cast<int>(words.size()), words.data()));
    return argumentsOf(std::get<JobOptions>(request.command));
}

} // namespace

class CopiedCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyOptionSurvivesTheCommandLine() {
        for (const char* line :
             {"run a.toml b --set N=1,2 --set M=-1 --data x=x.npy --include inc --cold --tuned t.vkdyno "
              "--explain --isolate --save out --device 1 --require-gpu --timeout 2.5",
              "probe --device lavapipe",
              "monitor a.toml --seconds 2.5 --interval 0.016 --rule sigma --sensitivity 2 --window 3 "
              "--min-throughput 4 --max-memory 0.5 --min-utilisation 0.1 --max-latency-us 7 --forecast "
              "network --auto-tune --isolate",
              "detect times.csv --rule sigma --offline",
              "tune a.toml --strategy random --budget 5 --seconds 6 --seed 7 --fresh --keep 2 --shard 1/3 "
              "--emit a.h --emit a.spv --in-process --save out",
              "tune --replay space.csv", "merge a.vkdyno b.vkdyno --keep 2",
              "suite fft fir --scale 2 --iterations 4 --cpu-only --save out", "suite --large",
              "transpose --shape 2,3 --perm=-1,0 --type f16 --budget 3 --model-only --emit e --save out",
              "transpose --cases cases.csv --plan-only",
              "compare a b --set N=1 --set-a M=2 --set-b M=3 --run-a 1 --run-b 2 --threshold 0.5% --fail-on "
              "unclear --fail-on missing"}) {
            Strings arguments;
            std::ranges::transform(QString(line).split(' '), std::back_inserter(arguments),
                                   &QString::toStdString);
            COMPARE_TEXT(fmt::format("{}", fmt::join(afterParsing(arguments), " ")), line);
        }
    }

    void aShellTakesTheUsersTextAsText() {
        const Scratch folder;
        const RunOptions options{
            .choice = {{"it's $HOME; `id`.toml", "-x.toml"}, {"N=2^(3 * 4)", "TEXT=\"a\nb\""}}};
        const std::string printArguments = "printf '%s|' " + commandLineOf(options);
        COMPARE_TEXT(finish(*startProgram("sh", {"-c", printArguments}, folder.path())).out,
                     "vkdyno-cli|run|it's $HOME; `id`.toml|./-x.toml|--set|N=2^(3 * 4)|--set|TEXT=\"a\nb\"|");
    }
};

VKDYNO_TEST(CopiedCommandTest)

} // namespace vkdyno::test

#include "copied_command_test.moc"
