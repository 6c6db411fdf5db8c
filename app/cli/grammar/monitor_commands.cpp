#include "app/cli/grammar/grammar.h"

namespace vkdyno::cli {
namespace {

template <typename Choice>
void addChoice(CLI::App& command, const char* name, Choice& choice,
               const std::map<std::string, Choice>& names, const char* description) {
    command
        .add_option_function<std::string>(
            name, [&choice, names](const std::string& text) { choice = names.at(text); }, description)
        ->type_name("NAME")
        ->check(CLI::IsMember(keysOf(names)));
}

void addRule(CLI::App& command, MonitorRules& rules) {
    using enum MonitorRules::Rule;
    addChoice(command, "--rule", rules.rule, {{"change", Change}, {"sigma", Sigma}},
              "The robust change detector (the default), or two sigma");
    command.add_option("--sensitivity", rules.sensitivity, "A higher one flags more; the default is 1")
        ->type_name("X")
        ->check(aboveZero());
}

void addMonitor(Grammar& grammar) {
    using enum MonitorRules::Forecast;
    const auto monitor = std::make_shared<MonitorOptions>();
    CLI::App& command =
        grammar.addCommand("monitor", "Run workloads continuously, with flags, advice and a forecast",
                           "blur.toml --seconds 60 --interval 16ms");
    grammar.addWorkloads(command);
    grammar.addJobOptions(command);
    MonitorRules& rules = monitor->rules;
    const auto addNumber = [&](const char* name, auto& value, const char* type, const char* description) {
        return command.add_option(name, value, description)->type_name(type);
    };
    addNumber("--seconds", monitor->seconds, "N", "Stop after this long; the default is to wait for Ctrl-C")
        ->check(aboveZero());
    addNumber("--interval", monitor->intervalSeconds, "SECONDS",
              "Run once in this long, as a frame loop would; 16ms is 0.016")
        ->transform(CLI::AsNumberWithUnit(std::map<std::string, double>{{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}})
                        .description(""))
        ->check(aboveZero());
    addRule(command, rules);
    addNumber("--window", rules.windowSeconds, "SECONDS",
              "The span that inputs are averaged over; the default is 1")
        ->check(aboveZero());
    addNumber("--min-throughput", rules.minThroughput, "X",
              "In GFLOP/s, else GB/s, by what [work] gives; else in runs a second");
    addNumber("--max-memory", rules.maxMemory, "SHARE", "Of the memory available; the default is 0.9");
    addNumber("--min-utilisation,--min-utilization", rules.minUtilisation, "SHARE", "The default is 0.3");
    addNumber("--max-latency-us", rules.maxLatencyUs, "US",
              "Past this, a degraded workload is advised to reduce its precision");
    addChoice(command, "--forecast", rules.forecast,
              {{"auto", Auto}, {"trend", Trend}, {"network", Network}, {"last", Last}},
              "The default, auto, uses whichever has been the best of late");
    grammar.addIsolation(command);
    command.add_flag("--auto-tune", monitor->autoTune,
                     "On a degradation, adopt a verified and faster configuration");
    command.callback([&grammar, monitor] {
        monitor->device = grammar.device;
        monitor->choice = grammar.choice;
        grammar.request().command = *monitor;
    });
}

void addDetect(Grammar& grammar) {
    const auto detect = std::make_shared<DetectOptions>();
    CLI::App& command =
        grammar.addCommand("detect", "Find the changes in recorded timings", "nightly.csv --offline");
    addPath(command, "SERIES", detect->series, "FILE",
            "A CSV file with a column of times, or a monitor's session or JSON")
        ->required();
    addRule(command, detect->rules);
    command.add_flag("--offline", detect->offline, "Look at each whole series at once; needs no device");
    grammar.addDeviceAndSession(command);
    command.callback([&grammar, detect] {
        detect->device = grammar.device;
        grammar.request().command = *detect;
    });
}

} // namespace

void addMonitorCommands(Grammar& grammar) {
    addMonitor(grammar);
    addDetect(grammar);
}

} // namespace vkdyno::cli
