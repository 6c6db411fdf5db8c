#include "jobs/command_line.h"

#include <QRegularExpression>

namespace vkdyno {
namespace {

class ArgumentList {
public:
    explicit ArgumentList(std::string command) : words_{std::move(command)} {}

    /// A name that begins with a dash would be read as a flag.
    ArgumentList& operand(const std::string& name) {
        words_.push_back(name.starts_with('-') ? "./" + name : name);
        return *this;
    }

    ArgumentList& flag(const char* name, bool isSet) {
        words_.insert(words_.end(), isSet ? 1 : 0, name);
        return *this;
    }

    ArgumentList& text(const char* name, const std::string& value) {
        if (value.starts_with('-')) {
            words_.push_back(fmt::format("{}={}", name, value));
        } else if (!value.empty()) {
            words_.insert(words_.end(), {name, value});
        }
        return *this;
    }

    template <typename Text>
    ArgumentList& each(const char* name, const std::vector<Text>& values) {
        std::ranges::for_each(values, [&](const std::string& value) { text(name, value); });
        return *this;
    }

    template <typename Number>
    ArgumentList& number(const char* name, Number value, Number usual) {
        return text(name, value == usual ? "" : fmt::format("{}", value));
    }

    template <typename Number>
    ArgumentList& number(const char* name, const std::optional<Number>& value) {
        return text(name, value ? fmt::format("{}", *value) : "");
    }

    ArgumentList& device(const DeviceChoice& choice) {
        return text("--device", choice.device)
            .flag("--require-gpu", choice.requireGpu)
            .number("--timeout", choice.timeoutSeconds, DeviceChoice().timeoutSeconds);
    }

    /// For the commands that can run shaders in a child process.
    ArgumentList& isolation(const DeviceChoice& choice, bool isUsual) {
        return flag("--isolate", choice.isolate == true)
            .flag("--in-process", isUsual && choice.isolate == false);
    }

    ArgumentList& workloads(const WorkloadChoice& choice) {
        std::ranges::for_each(choice.workloads, [&](const std::string& workload) { operand(workload); });
        return each("--set", choice.settings)
            .each("--data", choice.data)
            .each("--include", choice.includeFolders)
            .flag("--cold", choice.cold)
            .text("--tuned", choice.tuned);
    }

    ArgumentList& rule(const MonitorRules& rules) {
        return text("--rule", rules.rule == MonitorRules::Rule::Sigma ? "sigma" : "")
            .number("--sensitivity", rules.sensitivity, MonitorRules().sensitivity);
    }

    const std::vector<std::string>& words() const { return words_; }

private:
    std::vector<std::string> words_;
};

ArgumentList listOf(const RunOptions& options) {
    return ArgumentList("run")
        .workloads(options.choice)
        .flag("--explain", options.explain)
        .isolation(options.device, false)
        .text("--save", options.saveFolder)
        .device(options.device);
}

ArgumentList listOf(const ProbeOptions& options) {
    return ArgumentList("probe").device(options.device);
}

ArgumentList listOf(const MonitorOptions& options) {
    const MonitorRules& rules = options.rules;
    const MonitorRules usual;
    return ArgumentList("monitor")
        .workloads(options.choice)
        .number("--seconds", options.seconds)
        .number("--interval", options.intervalSeconds)
        .rule(rules)
        .number("--window", rules.windowSeconds, usual.windowSeconds)
        .number("--min-throughput", rules.minThroughput)
        .number("--max-memory", rules.maxMemory, usual.maxMemory)
        .number("--min-utilisation", rules.minUtilisation, usual.minUtilisation)
        .number("--max-latency-us", rules.maxLatencyUs)
        .text("--forecast",
              std::array{"", "trend", "network", "last"}.at(static_cast<std::size_t>(rules.forecast)))
        .flag("--auto-tune", options.autoTune)
        .isolation(options.device, false)
        .device(options.device);
}

ArgumentList listOf(const DetectOptions& options) {
    return ArgumentList("detect")
        .operand(options.series)
        .rule(options.rules)
        .flag("--offline", options.offline)
        .device(options.device);
}

ArgumentList listOf(const TuneOptions& options) {
    const TuneOptions usual;
    return ArgumentList("tune")
        .workloads(options.choice)
        .text("--replay", options.replay)
        .text("--strategy", options.strategy)
        .number("--budget", options.budget)
        .number("--seconds", options.seconds)
        .number("--seed", options.seed, usual.seed)
        .flag("--fresh", !options.resume)
        .number("--keep", options.keep, usual.keep)
        .text("--shard", options.shard)
        .flag("--unchecked", options.unchecked)
        .each("--emit", options.emit)
        .flag("--force", options.force)
        .isolation(options.device, true)
        .text("--save", options.saveFolder)
        .device(options.device);
}

ArgumentList listOf(const MergeOptions& options) {
    ArgumentList list("merge");
    std::ranges::for_each(options.sessions, [&](const Path& session) { list.operand(session); });
    return list.number("--keep", options.keep, MergeOptions().keep);
}

ArgumentList listOf(const SuiteOptions& options) {
    const SuiteOptions usual;
    return ArgumentList("suite")
        .workloads(options.choice)
        .number("--scale", options.large ? usual.scale : options.scale, usual.scale)
        .flag("--large", options.large)
        .number("--iterations", options.iterations, usual.iterations)
        .flag("--cpu-only", options.cpuOnly)
        .text("--save", options.saveFolder)
        .device(options.device);
}

ArgumentList listOf(const TransposeOptions& options) {
    return ArgumentList("transpose")
        .text("--shape", options.shape)
        .text("--perm", options.perm)
        .text("--cases", options.cases)
        .text("--type", options.type)
        .number("--budget", options.budget, TransposeOptions().budget)
        .flag("--plan-only", options.planOnly)
        .flag("--model-only", options.modelOnly)
        .text("--emit", options.emitFolder)
        .flag("--force", options.force)
        .text("--save", options.saveFolder)
        .device(options.device);
}

ArgumentList listOf(const CompareOptions& options) {
    return ArgumentList("compare")
        .operand(options.a.source)
        .operand(options.b.source)
        .workloads(options.choice)
        .each("--set-a", options.a.settings)
        .each("--set-b", options.b.settings)
        .number("--run-a", options.a.run)
        .number("--run-b", options.b.run)
        .text("--threshold", options.thresholdPercent == CompareOptions().thresholdPercent
                                 ? ""
                                 : fmt::format("{}%", options.thresholdPercent))
        .each("--fail-on", options.failOn)
        .each("--allow", options.allow)
        .device(options.device);
}

std::string shellWord(const std::string& word) {
    static const QRegularExpression plain(R"(\A[\w@%+=:,./-]+\z)");
    QString text = QString::fromStdString(word);
    return plain.match(text).hasMatch() ? word : "'" + text.replace("'", R"('\'')").toStdString() + "'";
}

} // namespace

std::vector<std::string> argumentsOf(const JobOptions& options) {
    return std::visit([](const auto& chosen) { return listOf(chosen); }, options).words();
}

std::string commandLineOf(const JobOptions& options) {
    std::string line = "vkdyno-cli";
    for (const std::string& word : argumentsOf(options)) {
        line += " " + shellWord(word);
    }
    return line;
}

} // namespace vkdyno
