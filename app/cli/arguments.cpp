#include "app/cli/arguments.h"

#include "core/csv_file.h"
#include "core/names.h"
#include "jobs/job.h"

#include <CLI/CLI.hpp>

namespace vkdyno::cli {
namespace {

const CLI::Validator aboveZero(
    [](const std::string& text) {
        return std::strtod(text.c_str(), nullptr) > 0 ? "" : "'" + text + "' is not a number above 0";
    },
    "");

double percentIn(std::string_view text) {
    const bool hasSign = text.ends_with('%');
    const std::optional<double> number = decimalNumber(text.substr(0, text.size() - (hasSign ? 1 : 0)));
    if (!number) {
        badInput({"--threshold"}, "'{}' is not a percentage; write it as 2% or 0.5%", text);
    }
    if (!hasSign && *number > 0 && *number < 1) {
        badInput({"--threshold"}, "{0} could mean {0}% or {1:g}%; write it with its sign", text,
                 100 * *number);
    }
    return *number;
}

class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", "vkdyno " VKDYNO_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer("Exit codes: 0 fine, 1 a wrong result or a regression, 2 bad input, 3 the device failed, "
                    "77 no Vulkan device, 130 interrupted.");
        addDevices();
        addInit();
        addRun();
        addSuite();
        addProbe();
        addMonitor();
        addDetect();
        addTune();
        addMerge();
        addTranspose();
        addCompare();
        addExport();
    }

    std::variant<Request, int> parse(int argc, const char* const* argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            if (error.get_exit_code() == 0) {
                return app_.exit(error);
            }
            badInput({}, "{}; see 'vkdyno-cli {}--help'", error.what(),
                     app_.get_subcommands().empty() ? "" : app_.get_subcommands().front()->get_name() + " ");
        }
        if (app_.get_subcommands().empty()) {
            fmt::print(stderr, "{}", app_.help());
            return static_cast<int>(Ending::BadInput);
        }
        const std::string extension = lowerCase(request_.output.extension().string());
        const FormatEntry* named =
            findNamed(formats(), format_.empty() && !extension.empty() ? extension.substr(1) : format_);
        request_.format = named ? named->format : Format::Table;
        checkFormatFits(request_.format, app_.get_subcommands().front()->get_name(), request_.table);
        return request_;
    }

private:
    CLI::App& addCommand(const std::string& name, const std::string& description,
                         const std::string& example) {
        CLI::App& command = *app_.add_subcommand(name, description);
        command.footer(fmt::format("Example: vkdyno-cli {} {}", name, example));
        addPath(command, "-o,--output", request_.output, "Write to this file, not to standard output")
            ->type_name("FILE");
        if (name != "init") {
            command
                .add_option("--format", format_,
                            "The default is table, or what the output file's name ends in")
                ->check(CLI::IsMember(namesOf(formats())));
        }
        return command;
    }

    static CLI::Option* addPath(CLI::App& command, const std::string& name, Path& path,
                                const std::string& description) {
        return command.add_option_function<std::string>(
            name, [&path](const std::string& text) { path = text; }, description);
    }

    void addOverrides(CLI::App& command) {
        const auto addRepeated = [&](const char* name, std::vector<std::string>& list, const char* form,
                                     const char* description) {
            command.add_option(name, list, description)->type_name(form)->allow_extra_args(false);
        };
        addRepeated("--set", choice_.settings, "NAME=VALUE",
                    "Set a size, value, define or parameter; a list sweeps a size");
        addRepeated("--data", choice_.data, "NAME=FILE", "Start a buffer or image from an .npy or PNG file");
        addRepeated("-I,--include", includeFolders_, "DIR", "Search this folder for includes too");
    }

    CLI::App& addJob(const std::string& name, const std::string& description, const std::string& example) {
        CLI::App& command = addCommand(name, description, example);
        if (name == "suite") {
            command.add_option("ID", choice_.workloads, "Built-in pipelines; the default is all of them");
        } else if (name != "compare") {
            command
                .add_option("WORKLOAD", choice_.workloads, "A workload file, a bare shader or a built-in id")
                ->required();
        }
        addOverrides(command);
        command.add_flag("--cold", choice_.cold, "Flush the caches before each sample");
        addPath(command, "--tuned", choice_.tuned, "Start from the winners in this session")
            ->type_name("SESSION");
        addDeviceAndSession(command);
        return command;
    }

    void addDeviceAndSession(CLI::App& command) {
        command.add_option("--device", device_.device, "The default is the best one present")
            ->type_name("INDEX|NAME");
        command.add_flag("--require-gpu", device_.requireGpu, "Refuse a software device, with exit code 77");
        command
            .add_option("--timeout", device_.timeoutSeconds,
                        "Give up on a dispatch after this long; the default is 60")
            ->type_name("SECONDS")
            ->check(aboveZero);
        addSession(command);
    }

    void addIsolation(CLI::App& command) {
        CLI::Option* isolate = command.add_flag_callback(
            "--isolate", [this] { device_.isolate = true; },
            "Run shaders in a child process, which a crash or a hang takes down alone");
        command
            .add_flag_callback(
                "--in-process", [this] { device_.isolate = false; },
                "Run them in this one, as all but a search of your own shaders does anyway")
            ->excludes(isolate);
    }

    void addSession(CLI::App& command) {
        addPath(command, "--session", request_.session, "Create this session file, or append to it")
            ->type_name("FILE");
        addTable(command);
    }

    void addTable(CLI::App& command) {
        command.add_option("--table", request_.table, "The default is the command's main table")
            ->check(CLI::IsMember({"results",    "overview",    "stages",    "samples",       "trials",
                                   "space",      "parameters",  "finalists", "final_samples", "importance",
                                   "kept",       "emitted",     "monitor",   "telemetry",     "events",
                                   "advice",     "changes",     "probe",     "curves",        "steps",
                                   "ceilings",   "explain",     "notes",     "options",       "sources",
                                   "candidates", "comparisons", "started",   "labels"}))
            ->type_name("NAME");
    }

    WorkloadChoice choice() const {
        WorkloadChoice choice = choice_;
        choice.includeFolders.assign(includeFolders_.begin(), includeFolders_.end());
        return choice;
    }

    void addDevices() {
        CLI::App& command = addCommand("devices", "List the Vulkan devices", "--format csv");
        command.add_flag("--require-gpu", device_.requireGpu,
                         "Exit with 77 if there are only software devices");
        command.callback([this] { request_.command = ListDevices{device_.requireGpu}; });
    }

    void addInit() {
        CLI::App& command =
            addCommand("init", "Print a workload file for a shader", "blur.comp --output blur.toml");
        command.add_option("SHADER", choice_.workloads, "GLSL, HLSL or SPIR-V")->required()->expected(1);
        addOverrides(command);
        command.callback([this] { request_.command = Init{choice()}; });
    }

    void addRun() {
        CLI::App& command = addJob("run", "Check and time workloads", "blur.toml --set W=3840 --format csv");
        addPath(command, "--save", saveFolder_, "Write every buffer and image after one run, as NAME.npy")
            ->type_name("DIR");
        addIsolation(command);
        command.add_flag("--explain", explain_,
                         "Add the stages' times, the GPU's counters and the time from an idle clock");
        command.callback([this] { request_.command = RunOptions{device_, choice(), saveFolder_, explain_}; });
    }

    void addProbe() {
        CLI::App& command =
            addCommand("probe", "Measure the device's bandwidths, peaks, caches and registers",
                       "--session device.vkdyno");
        addDeviceAndSession(command);
        command.callback([this] { request_.command = ProbeOptions{device_}; });
    }

    void addSuite() {
        CLI::App& command =
            addJob("suite", "Run the built-in pipelines on the CPU and the GPU", "fft fir --scale 4");
        CLI::Option* scale =
            command.add_option("--scale", suite_.scale, "From 1 (the default) to 4")->type_name("N");
        command.add_flag("--large", suite_.large, "Sizes that fill a large GPU")->excludes(scale);
        command.add_option("--iterations", suite_.iterations, "From 1 to 1000; the default is 3")
            ->type_name("N");
        command.add_flag("--cpu-only", suite_.cpuOnly, "Time only the CPU; needs no Vulkan device");
        addPath(command, "--save", suite_.saveFolder, "Write every buffer after one run, as NAME.npy")
            ->type_name("DIR");
        command.callback([this] {
            suite_.device = device_;
            suite_.choice = choice();
            request_.command = suite_;
        });
    }

    template <typename Choice>
    static void addChoice(CLI::App& command, const char* name, Choice& choice,
                          const std::map<std::string, Choice>& names, const char* description) {
        command
            .add_option_function<std::string>(
                name, [&choice, names](const std::string& text) { choice = names.at(text); }, description)
            ->check(CLI::IsMember(keysOf(names)));
    }

    void addRule(CLI::App& command) {
        using enum MonitorRules::Rule;
        addChoice(command, "--rule", monitor_.rules.rule, {{"change", Change}, {"sigma", Sigma}},
                  "The robust change detector (the default), or two sigma");
        command
            .add_option("--sensitivity", monitor_.rules.sensitivity,
                        "A higher one flags more; the default is 1")
            ->type_name("X")
            ->check(aboveZero);
    }

    void addMonitor() {
        using enum MonitorRules::Forecast;
        CLI::App& command = addJob("monitor", "Run workloads continuously, with flags, advice and a forecast",
                                   "blur.toml --seconds 60 --interval 16ms");
        MonitorRules& rules = monitor_.rules;
        const auto addNumber = [&](const char* name, auto& value, const char* type, const char* description) {
            return command.add_option(name, value, description)->type_name(type);
        };
        addNumber("--seconds", monitor_.seconds, "N",
                  "Stop after this long; the default is to wait for Ctrl-C")
            ->check(aboveZero);
        addNumber("--interval", monitor_.intervalSeconds, "SECONDS",
                  "Run once in this long, as a frame loop would; 16ms is 0.016")
            ->transform(
                CLI::AsNumberWithUnit(std::map<std::string, double>{{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}})
                    .description(""))
            ->check(aboveZero);
        addRule(command);
        addNumber("--window", rules.windowSeconds, "SECONDS",
                  "The span that inputs are averaged over; the default is 1")
            ->check(aboveZero);
        addNumber("--min-throughput", rules.minThroughput, "X",
                  "In GFLOP/s, else GB/s, by what [work] gives; else in runs a second");
        addNumber("--max-memory", rules.maxMemory, "SHARE", "Of the memory available; the default is 0.9");
        addNumber("--min-utilisation,--min-utilization", rules.minUtilisation, "SHARE", "The default is 0.3");
        addNumber("--max-latency-us", rules.maxLatencyUs, "US",
                  "Past this, a degraded workload is advised to reduce its precision");
        addChoice(command, "--forecast", rules.forecast,
                  {{"auto", Auto}, {"trend", Trend}, {"network", Network}},
                  "The default, auto, uses the network while it is the better");
        addIsolation(command);
        command.add_flag("--auto-tune", monitor_.autoTune,
                         "On a degradation, adopt a verified and faster configuration");
        command.callback([this] {
            monitor_.device = device_;
            monitor_.choice = choice();
            request_.command = monitor_;
        });
    }

    void addDetect() {
        CLI::App& command =
            addCommand("detect", "Find the changes in recorded timings", "nightly.csv --offline");
        addPath(command, "SERIES", detect_.series,
                "A CSV file with a column of times, and perhaps one named series")
            ->required();
        addRule(command);
        command.add_flag("--offline", detect_.offline, "Look at each whole series at once; needs no device");
        addDeviceAndSession(command);
        command.callback([this] {
            detect_.device = device_;
            detect_.rules = monitor_.rules;
            request_.command = detect_;
        });
    }

    void addKeep(CLI::App& command) {
        command
            .add_option("--keep", tune_.keep,
                        "How many configurations to choose for all sizes and cases together")
            ->type_name("K")
            ->check(aboveZero);
    }

    void addTune() {
        CLI::App& command = addJob("tune", "Search a workload's [tune] space",
                                   "matmul.toml --budget 100 --session matmul.vkdyno --emit matmul.h");
        command.get_option("WORKLOAD")->required(false);
        command
            .add_option(
                "--strategy", tune_.strategy,
                "bayes, exhaustive or random; the default is bayes unless there is time for every trial")
            ->type_name("S");
        command.add_option("--budget", tune_.budget, "The most trials for each problem")
            ->type_name("N")
            ->check(aboveZero);
        command.add_option("--seconds", tune_.seconds, "Start no trial after this long")
            ->type_name("N")
            ->check(aboveZero);
        command.add_option("--seed", tune_.seed, "For the bayes and random strategies")->type_name("N");
        command.add_flag_callback(
            "--fresh", [this] { tune_.resume = false; }, "Do not resume from the session's earlier trials");
        addKeep(command);
        addIsolation(command);
        command.add_option("--shard", tune_.shard, "Search only the Ith of N parts of the space, from 1")
            ->type_name("I/N");
        command
            .add_option("--emit", emit_,
                        "Write the winner: FILE.h, FILE.spv, FILE.flags, or all three in a folder")
            ->type_name("PATH")
            ->allow_extra_args(false);
        addPath(command, "--save", tune_.saveFolder, "Write the winner's buffers and images after one run")
            ->type_name("DIR");
        addPath(command, "--replay", tune_.replay,
                "Search recorded times (CSV, Kernel Tuner cache or T4); needs no device")
            ->type_name("SPACE")
            ->excludes("WORKLOAD", "--set", "--data", "--emit", "--save", "--tuned");
        command.callback([this] {
            tune_.device = device_;
            tune_.choice = choice();
            tune_.emit.assign(emit_.begin(), emit_.end());
            request_.command = tune_;
        });
    }

    void addMerge() {
        CLI::App& command =
            addCommand("merge", "Join the searches of several shards", "shard-*.vkdyno --session all.vkdyno");
        command.add_option("SESSION", merged_, "The shards' session files")->required();
        addKeep(command);
        addSession(command);
        command.callback([this] {
            if (request_.session.empty() && request_.output.extension() == ".vkdyno") {
                request_.session = std::exchange(request_.output, {});
            }
            request_.command = MergeOptions{{merged_.begin(), merged_.end()}, tune_.keep};
        });
    }

    void addTranspose() {
        CLI::App& command = addCommand("transpose", "Plan, run and check a permutation of a tensor's axes",
                                       "--shape 64,3,224,224 --perm 0,2,3,1 --type f16 --emit nhwc");
        command.add_option("--shape", transpose_.shape, "The input's extents, slowest first as in NumPy")
            ->type_name("A,B,C");
        command.add_option("--perm", transpose_.perm, "The input's axis for each of the output's")
            ->type_name("2,0,1");
        addPath(command, "--cases", transpose_.cases, "A CSV file with the columns shape and perm")
            ->type_name("FILE")
            ->excludes("--shape", "--perm");
        command.add_option("--type", transpose_.type, "Such as u8, f16, f32 (the default), f64 or c128")
            ->type_name("TYPE");
        command
            .add_option("--budget", transpose_.budget,
                        "How many candidates to list and time; the default is 16")
            ->type_name("N")
            ->check(aboveZero);
        command.add_flag("--model-only", transpose_.modelOnly, "Run only the model's first candidate");
        addPath(command, "--emit", transpose_.emitFolder, "Write the winner as a shader and a workload file")
            ->type_name("DIR");
        addPath(command, "--save", transpose_.saveFolder, "Write the winner's src.npy and dst.npy")
            ->type_name("DIR");
        command.add_flag("--plan-only", transpose_.planOnly, "Print the ranked candidates, and run none")
            ->excludes("--model-only", "--save");
        addDeviceAndSession(command);
        command.callback([this] {
            transpose_.device = device_;
            request_.command = transpose_;
        });
    }

    void addCompare() {
        CLI::App& command = addJob("compare", "Say whether B is slower than A",
                                   "main/shaders branch/shaders --threshold 3% --fail-on missing");
        command.add_option("A", compare_.a.source, "A session, a workload, or a folder of workloads")
            ->required();
        command.add_option("B", compare_.b.source, "Another of the same kind")->required();
        for (const auto& [letter, side] : {std::pair("a", &compare_.a), std::pair("b", &compare_.b)}) {
            command
                .add_option(fmt::format("--set-{}", letter), side->settings, "As --set, for that side alone")
                ->type_name("NAME=VALUE")
                ->allow_extra_args(false);
            command
                .add_option(fmt::format("--run-{}", letter), side->run,
                            "Only this run of that session, not each workload's latest")
                ->type_name("N");
        }
        command
            .add_option_function<std::string>(
                "--threshold",
                [this](const std::string& text) { compare_.thresholdPercent = percentIn(text); },
                "The smallest difference that matters; the default is 2%")
            ->type_name("PERCENT");
        command
            .add_option("--fail-on", compare_.failOn,
                        "Also exit with 1 on unclear, unchecked, skipped or missing")
            ->type_name("LIST")
            ->delimiter(',')
            ->allow_extra_args(false);
        command.callback([this] {
            compare_.device = device_;
            compare_.choice = choice();
            request_.command = compare_;
        });
    }

    void addExport() {
        CLI::App& command = addCommand("export", "Report on a run in a session file",
                                       "matmul.vkdyno --table samples --format csv");
        addPath(command, "SESSION", request_.session, "A .vkdyno file")->required();
        command.add_option("--run", run_, "From 1; the default is the last")->type_name("N");
        addTable(command);
        command.callback([this] { request_.command = Export{run_}; });
    }

    CLI::App app_{"Checks, times, monitors and tunes Vulkan compute shaders.", "vkdyno-cli"};
    Request request_;
    std::string format_;
    DeviceChoice device_;
    WorkloadChoice choice_;
    std::vector<std::string> includeFolders_;
    std::vector<std::string> emit_;
    std::vector<std::string> merged_;
    Path saveFolder_;
    bool explain_ = false;
    MonitorOptions monitor_;
    DetectOptions detect_;
    TuneOptions tune_;
    SuiteOptions suite_;
    TransposeOptions transpose_;
    CompareOptions compare_;
    std::optional<std::int64_t> run_;
};

} // namespace

std::variant<Request, int> parseArguments(int argc, const char* const* argv) {
    return Parser().parse(argc, argv);
}

} // namespace vkdyno::cli
