#pragma once

#include "core/files.h"

#include <optional>
#include <variant>
#include <vector>

namespace vkdyno {

struct DeviceChoice {
    /// An index or a part of a name; empty for the best device.
    std::string device;
    bool requireGpu = false;
};

/// What to run, as the user gave it.
struct WorkloadChoice {
    /// Each a workload file, a bare shader or a built-in id.
    std::vector<std::string> workloads;
    /// Each "NAME=VALUE", for a size, a value, a define or a parameter.
    std::vector<std::string> settings;
    /// Each "NAME=FILE".
    std::vector<std::string> data;
    bool cold = false;
    /// Searched for includes after the workload's own folders.
    std::vector<Path> includeFolders;
};

struct RunOptions {
    DeviceChoice device;
    WorkloadChoice choice;
    /// Where to write every buffer and image after one run; empty for nowhere.
    Path saveFolder;
    /// Also reads the driver's counters, and times each workload from an idle clock.
    bool explain = false;
};

struct ProbeOptions {
    DeviceChoice device;
};

struct MonitorOptions {
    DeviceChoice device;
    WorkloadChoice choice;
    /// Without it, until the job is stopped.
    std::optional<double> seconds;
};

struct TuneOptions {
    DeviceChoice device;
    WorkloadChoice choice;
    /// The most trials for each problem; without it, the whole space.
    std::optional<std::int64_t> budget;
    std::string strategy = "exhaustive";
    std::uint64_t seed = 0;
    /// Where to write the winner's buffers and images after one run; empty for nowhere.
    Path saveFolder;
};

struct SuiteOptions {
    DeviceChoice device;
    /// Its workloads are built-in ids; none means all.
    WorkloadChoice choice;
    int scale = 1;
    bool large = false;
    int iterations = 3;
    bool cpuOnly = false;
    /// Where to write every buffer after one run; empty for nowhere.
    Path saveFolder;
};

using JobOptions = std::variant<RunOptions, MonitorOptions, TuneOptions, SuiteOptions, ProbeOptions>;

} // namespace vkdyno
