#include "app/cli/grammar/grammar.h"

#include <utility>

namespace vkdyno::cli {
namespace {

void addKeep(CLI::App& command, std::int64_t& keep) {
    command.add_option("--keep", keep, "How many configurations to choose for all sizes and cases together")
        ->type_name("K")
        ->check(aboveZero());
}

void addForce(CLI::App& command, bool& force) {
    command.add_flag("--force", force, "Let --emit replace files that vkdyno did not write");
}

void addTune(Grammar& grammar) {
    const auto tune = std::make_shared<TuneOptions>();
    CLI::App& command =
        grammar.addCommand("tune", "Search a workload's [tune] space",
                           "matmul.toml --budget 100 --session matmul.vkdyno --emit matmul.h");
    grammar.addWorkloads(command)->required(false);
    grammar.addJobOptions(command);
    command
        .add_option("--strategy", tune->strategy,
                    "The default is bayes, unless there is time for every trial")
        ->type_name("NAME")
        ->check(offering({"bayes", "exhaustive", "random"}));
    command.add_option("--budget", tune->budget, "The most trials for each problem")
        ->type_name("N")
        ->check(aboveZero());
    command.add_option("--seconds", tune->seconds, "Start no trial after this long")
        ->type_name("N")
        ->check(aboveZero());
    command.add_option("--seed", tune->seed, "For the bayes and random strategies")->type_name("N");
    command.add_flag_callback(
        "--fresh", [tune] { tune->resume = false; }, "Do not resume from the session's earlier trials");
    addKeep(command, tune->keep);
    grammar.addIsolation(command);
    command.add_option("--shard", tune->shard, "Search only the Ith of N parts of the space, from 1")
        ->type_name("I/N");
    addRepeated(command, "--emit", tune->emit, "FILE|DIR",
                "Write the winner: FILE.h, FILE.spv, FILE.flags, or all three in a folder");
    addForce(command, tune->force);
    command.add_flag("--unchecked", tune->unchecked,
                     "Search even with nothing to check against; a wrong trial may win");
    addPath(command, "--save", tune->saveFolder, "DIR",
            "Write the winner's buffers and images after one run");
    addPath(command, "--replay", tune->replay, "FILE",
            "Search recorded times (CSV, Kernel Tuner cache or T4); needs no device")
        ->excludes("WORKLOAD", "--set", "--data", "--emit", "--save", "--tuned");
    command.callback([&grammar, tune] {
        tune->device = grammar.device;
        tune->choice = grammar.choice;
        grammar.request().command = *tune;
    });
}

void addMerge(Grammar& grammar) {
    const auto merge = std::make_shared<MergeOptions>();
    CLI::App& command = grammar.addCommand("merge", "Join the searches of several shards",
                                           "shard-*.vkdyno --session all.vkdyno");
    addRepeated(command, "SESSION", merge->sessions, "FILE", "The shards' session files")
        ->allow_extra_args()
        ->required();
    addKeep(command, merge->keep);
    grammar.addSession(command);
    command.callback([&grammar, merge] {
        Request& request = grammar.request();
        if (request.session.empty() && request.output.extension() == ".vkdyno") {
            request.session = std::exchange(request.output, {});
        }
        request.command = *merge;
    });
}

void addTranspose(Grammar& grammar) {
    const auto transpose = std::make_shared<TransposeOptions>();
    CLI::App& command =
        grammar.addCommand("transpose", "Plan, run and check a permutation of a tensor's axes",
                           "--shape 64,3,224,224 --perm 0,2,3,1 --type f16 --emit nhwc");
    command.add_option("--shape", transpose->shape, "The input's extents, slowest first as in NumPy")
        ->type_name("A,B,C");
    command.add_option("--perm", transpose->perm, "The input's axis for each of the output's")
        ->type_name("2,0,1");
    addPath(command, "--cases", transpose->cases, "FILE", "A CSV file with the columns shape and perm")
        ->excludes("--shape", "--perm");
    command.add_option("--type", transpose->type, "Of the elements; the default is f32")
        ->type_name("NAME")
        ->check(offering({"u8", "i8", "f16", "bf16", "u16", "i16", "f32", "u32", "i32", "f64", "u64", "i64",
                          "c64", "c128"}));
    command
        .add_option("--budget", transpose->budget, "How many candidates to list and time; the default is 16")
        ->type_name("N")
        ->check(aboveZero());
    command.add_flag("--model-only", transpose->modelOnly, "Run only the model's first candidate");
    addPath(command, "--emit", transpose->emitFolder, "DIR",
            "Write the winner as a shader and a workload file");
    addForce(command, transpose->force);
    addPath(command, "--save", transpose->saveFolder, "DIR", "Write the winner's src.npy and dst.npy");
    command.add_flag("--plan-only", transpose->planOnly, "Print the ranked candidates, and run none")
        ->excludes("--model-only", "--save");
    grammar.addDeviceAndSession(command);
    command.callback([&grammar, transpose] {
        transpose->device = grammar.device;
        grammar.request().command = *transpose;
    });
}

} // namespace

void addSearchCommands(Grammar& grammar) {
    addTune(grammar);
    addMerge(grammar);
    addTranspose(grammar);
}

} // namespace vkdyno::cli
