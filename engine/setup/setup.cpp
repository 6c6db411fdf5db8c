#include "setup/setup.h"

#include "base/limits.h"
#include "base/names.h"
#include "commands/probe/probe_cache.h"
#include "execute/saved_data.h"
#include "session/session_reader.h"
#include "setup/hazard_rows.h"
#include "setup/protected_files.h"
#include "setup/saved_winners.h"
#include "setup/stage_rows.h"
#include "workload/plugin.h"

#include <QDateTime>
#include <QFileInfo>
#include <numeric>

namespace vkdyno {
namespace {

/// A data file can be too large to hash for each job.
std::string stampOfFile(const Path& path) {
    const QFileInfo file(path);
    return fmt::format("{} {} {}", file.size(), file.lastModified().toMSecsSinceEpoch(),
                       file.metadataChangeTime().toMSecsSinceEpoch());
}

} // namespace

double secondsForData(const Plan& plan) {
    constexpr double secondsPerByte = 15.0 / (1 << 30);
    double seconds = 0;
    for (const DataPlan& data : plan.data) {
        seconds += secondsPerByte * static_cast<double>(data.shape.byteSize());
    }
    return seconds;
}

JobSetup::JobSetup(const std::optional<DeviceChoice>& device, const WorkloadChoice& choice,
                   Recorder& recorder, std::string title, std::string_view mainTable)
    : recorder_(recorder) {
    recorder.progress({"Reading the workload"});
    const std::vector<ChosenWorkload> workloads = chooseWorkloads(choice, &recorder);
    device_ = device ? chooseDevice(*device) : DeviceProfile{.name = "the CPU only"};
    planners_ = plannersFor(workloads, choice.tuned);
    for (const ChosenWorkload& chosen : std::span(workloads).first(title.empty() ? workloads.size() : 0)) {
        title += (title.empty() ? "" : ", ") + chosen.workload->name;
    }
    recorder.begin(title, device_, mainTable);
    std::ranges::for_each(workloads, [this](const ChosenWorkload& chosen) { recordUnread(chosen); });
}

void JobSetup::recordUnread(const ChosenWorkload& chosen) {
    const Problem problem{chosen.workload};
    if (chosen.fault.empty() ||
        !rowsOfProblem(recorder_.earlier(), tables::results, problemColumns(problem)).empty()) {
        return;
    }
    Row row;
    for (const std::string& column : recorder_.schemaOf(tables::results)->columnNames()) {
        row.set(column, {});
    }
    row.append(problemColumns(problem))
        .set(columns::status, toString(Status::Failed))
        .set(columns::reason, chosen.fault);
    recorder_.add({tables::results, row});
    noteResult(problem, {{Status::Failed, chosen.fault}});
    recorder_.end(Ending::DeviceFailed);
}

std::vector<Planner> JobSetup::load(const WorkloadChoice& choice) {
    const std::vector<ChosenWorkload> workloads = chooseWorkloads(choice, &recorder_);
    if (!workloads.front().fault.empty()) {
        fail(ErrorKind::Crashed, {choice.workloads.front()}, "{}", workloads.front().fault);
    }
    return plannersFor(workloads, choice.tuned);
}

std::vector<Planner> JobSetup::plannersFor(const std::vector<ChosenWorkload>& workloads, const Path& tuned) {
    const std::vector<RunLog> tunedRuns =
        tuned.empty() ? std::vector<RunLog>()
                      : SessionReader(tuned).readRuns(
                            {tables::run, tables::results, tables::space, tables::sources, tables::kept});
    std::vector<Planner> planners;
    for (const ChosenWorkload& chosen : workloads) {
        if (!chosen.fault.empty()) {
            continue;
        }
        describeInputs(chosen);
        for (const std::string& warning : chosen.warnings) {
            recorder_.note(Note::Level::Warning, chosen.workload->name, warning);
        }
        warnOfInheritedHazards(*chosen.workload, recorder_);
        if (!chosen.assumptions.empty()) {
            recorder_.note(
                Note::Level::Warning, chosen.workload->name,
                fmt::format(
                    "assumed {}; set any that is wrong, or start a workload file with 'vkdyno-cli init'",
                    chosen.assumptions));
        }
        for (Problem& problem : problemsOf(chosen.workload, device_)) {
            if (!tuned.empty()) {
                problem = withWinner(problem, chosen.shaders, tuned, tunedRuns, device_,
                                     [&](const std::string& text) {
                                         recorder_.note(Note::Level::Warning, problem.title(), text);
                                     });
            }
            planners.emplace_back(std::move(problem), chosen.shaders, device_);
        }
    }
    return planners;
}

void JobSetup::describeInputs(const ChosenWorkload& chosen) {
    const auto describeSource = [&](const Path& path, const std::string& text) {
        if (described_.insert(path).second) {
            inputs_.push_back(path);
            recorder_.dependOn(path, Blob{QByteArray::fromStdString(text)}.hash().toHex().toStdString());
            recorder_.describe({tables::sources, {{{columns::path, path.string()}, {columns::text, text}}}});
        }
    };
    const Workload& workload = *chosen.workload;
    describeSource(workload.file, workload.text);
    for (const auto& shader : chosen.shaders) {
        for (const SourceFile& file : shader->files()) {
            describeSource(file.path, file.text);
        }
    }
    std::ranges::for_each(workload.stages,
                          [this](const Stage& stage) { describeFile(stage.compile.shader); });
    std::ranges::for_each(workload.dataFiles(), [this](const Path& file) { describeFile(file); });
    describeFile(workload.checkScript);
    for (const Path& library : pluginsOf(workload)) {
        recorder_.dependOn(library.string() + " (plug-in)", stampOfFile(library));
    }
    if (workload.reference) {
        describeInputs({workload.reference, readShaders(*workload.reference)});
    }
}

/// One that cannot be read is reported by whoever needs it.
void JobSetup::describeFile(const Path& path) {
    if (!isFile(path) || !described_.insert(path).second) {
        return;
    }
    inputs_.push_back(path);
    recorder_.dependOn(path, stampOfFile(path));
    if (QFile file(path); !recorder_.session().empty() && file.open(QIODevice::ReadOnly)) {
        recorder_.describe(
            {tables::files,
             {{{columns::path, path.string()},
               {columns::bytes, std::int64_t{file.size()}},
               {columns::contents,
                std::cmp_less_equal(file.size(), limits::keptFileBytes) ? Blob{file.readAll()} : Cell()},
               {columns::modified, std::int64_t{QFileInfo(file).lastModified().toMSecsSinceEpoch()}}}}});
    }
}

Bench& JobSetup::benchWith(gpu::DeviceSettings settings) {
    Bench& bench = benches_.try_emplace(settings, device_.index, settings, recorder_.timeout()).first->second;
    bench.noteCeilings(device_.probed);
    return bench;
}

const DeviceProfile& JobSetup::probedDevice() {
    if (!std::exchange(isProbed_, true)) {
        const auto plainBench = [&]() -> Bench& { return benchWith({}); };
        device_.probed = probedFigures(device_, ProbeDepth::Ceilings, plainBench, recorder_);
    }
    return device_;
}

/// The data files that it reads are let go again.
Plan JobSetup::trialPlan(const Planner& planner) const {
    std::optional<Plan> plan;
    recorder_.guard({.part = planner.problem().title(), .mayCorruptProcess = false}, [&] {
        plan = planner.withoutCachedData().plan(startingConfiguration(planner.workload()));
    });
    return std::move(*plan);
}

void JobSetup::requireGoodInput() const {
    for (std::size_t index = 1; index < planners_.size() && !recorder_.stop().stop_requested(); ++index) {
        try {
            trialPlan(planners_[index]);
        } catch (const Error& error) {
            if (error.kind() == ErrorKind::BadInput) {
                throw;
            }
        }
    }
}

std::optional<Result> JobSetup::attempt(const Problem& problem, const std::function<void()>& action) {
    try {
        action();
        return std::nullopt;
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::Crashed) {
            recorder_.end(Ending::DeviceFailed);
            return Result::ofError(error);
        }
        const bool isAlone = planners_.size() == 1;
        const bool skip = error.kind() == ErrorKind::Unsupported ||
                          (error.kind() == ErrorKind::OverLimit && problem.workload->builtIn);
        if (!skip && (error.kind() != ErrorKind::OverLimit || isAlone)) {
            throw;
        }
        return Result{{skip ? Status::Skipped : Status::Failed, error.what()}};
    }
}

void JobSetup::refuseAbsentStages() const {
    if (std::ranges::all_of(planners_,
                            [](const Planner& planner) { return planner.workload().stages.size() == 1; })) {
        recorder_.refuseAbsentTables({tables::stages}, "a workload with several stages");
    }
}

void JobSetup::admit(const Plan& plan) {
    recorder_.allowSeconds(secondsForData(plan));
    for (const std::string& warning : plan.warnings) {
        recorder_.note(Note::Level::Warning, plan.problem.workload->name, warning);
    }
}

std::vector<Row> JobSetup::measureAndRecord(GpuRunnable& runnable, Result& result,
                                            std::optional<double> warmUpSeconds) {
    const Problem& problem = runnable.plan().problem;
    SamplingSetup sampling = benchFor(*problem.workload).setup(problem.workload->cold, recorder_.stop());
    sampling.onRound = [&](const Round& round) {
        recorder_.add(samplesRecord(problemColumns(problem), round));
    };
    if (warmUpSeconds) {
        sampling.warmUpSeconds = *warmUpSeconds;
        recorder_.allowSeconds(*warmUpSeconds);
    }
    result.measurement = measure(runnable, sampling);
    const bool hasStages = problem.workload->stages.size() > 1;
    if (!result.measurement ||
        (!hasStages && (runnable.plan().dispatches.size() == 1 || result.onHostClock))) {
        return {};
    }
    const StageTimes times = measureStages(runnable, sampling);
    for (Record& passes : passRecords(runnable.plan(), times)) {
        recorder_.add(std::move(passes));
    }
    if (!hasStages) {
        return {};
    }
    const std::vector<KernelCost> costs = KernelCost::ofStages(runnable, device_);
    result.cost =
        costs[std::ranges::max_element(times.stages, {}, &Measurement::medianUs) - times.stages.begin()];
    std::vector<Row> rows = stageRows(runnable.plan(), times, costs);
    for (const Row& row : rows) {
        recorder_.add({tables::stages, row});
    }
    return rows;
}

Path JobSetup::folderFor(const Problem& problem, const Path& folder) const {
    std::string own = problem.workload->name + (problem.label.empty() ? "" : "-" + problem.label);
    std::ranges::replace_if(
        own, [](char letter) { return letter == '/' || letter == ' ' || letter == '.'; }, '_');
    return planners_.size() > 1 ? folder / own : folder;
}

void JobSetup::requireSavable(const Path& folder) const {
    for (const Planner& planner : planners_) {
        const Path own = folderFor(planner.problem(), folder);
        if (folder.empty() || !std::filesystem::is_directory(own)) {
            continue;
        }
        const Workload& workload = planner.workload();
        std::vector<DataPlan> all;
        try {
            all = trialPlan(planner).data;
        } catch (const Error&) {
            // A search may go on from another configuration.
            all.clear();
        }
        std::vector<Path> files;
        for (const std::vector<std::string>& names :
             {namesOf(all), namesOf(workload.data), namesOf(workload.checks)}) {
            for (const std::string& name : names) {
                const DataPlan* data = findNamed(all, name);
                std::ranges::move(savedFilesOf(own, name, data ? data->shape : DataShape()),
                                  std::back_inserter(files));
            }
        }
        for (const Path& file : files) {
            refuseToReplaceInput(file, inputs_, "--save");
        }
    }
}

void JobSetup::save(GpuRunnable& runnable, const Path& folder) const {
    saveAllData(runnable, folderFor(runnable.plan().problem, folder));
}

} // namespace vkdyno
