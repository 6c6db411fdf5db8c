#include "chart/row_chart.h"
#include "chart/sample_chart.h"
#include "commands/probe/probe.h"
#include "commands/probe/probe_cache.h"
#include "commands/transpose/candidate_chart.h"
#include "commands/transpose/cases_file.h"
#include "commands/transpose/options.h"
#include "commands/transpose/stand_alone.h"
#include "commands/transpose/tables.h"
#include "commands/transpose/transpose_rows.h"
#include "data/npy.h"
#include "job/device_choice.h"
#include "records/subjects.h"
#include "setup/protected_files.h"
#include "setup/result_row.h"

#include <QElapsedTimer>

namespace vkdyno {
namespace {

std::vector<Transposition> transpositionsOf(const TransposeOptions& options) {
    const std::optional<ElementType> type =
        options.type.empty() ? std::nullopt : std::optional(ElementType::named(options.type));
    if (!options.cases.empty()) {
        return readCases(options.cases, type);
    }
    if (options.shape.empty() || options.perm.empty()) {
        badInput({}, "a transposition needs a shape and a permutation, such as 64,3,224 and 2,0,1");
    }
    return {Transposition::parse(options.shape, options.perm, type.value_or(ElementType()))};
}

class TransposeJob {
public:
    TransposeJob(const TransposeOptions& options, Recorder& recorder)
        : options_(options), recorder_(recorder), cases_(transpositionsOf(options)),
          profile_(chooseDevice(options.device)) {
        if (isAlone()) {
            cases_.front().requireFit(profile_);
        }
        for (const Path& folder : {options.emitFolder, options.saveFolder}) {
            if (!folder.empty()) {
                makeFolder(folder);
            }
        }
        for (std::int64_t index = 1; !options.emitFolder.empty() && index <= std::ssize(cases_); ++index) {
            for (const char* name : standAloneNames) {
                requireEmittable(folderOfCase(options.emitFolder, index) / name, {options.cases},
                                 options.force);
            }
        }
        ruleOutTables();
    }

    void run() {
        recorder_.begin(
            isAlone() ? cases_.front().title()
                      : fmt::format("{} cases of {}", cases_.size(), options_.cases.filename().string()),
            profile_, options_.planOnly ? tables::candidates : tables::results);
        // A software device's caches are too noisy to be worth the wait.
        const ProbeDepth depth = profile_.isSoftware() ? ProbeDepth::Ceilings : ProbeDepth::Caches;
        profile_.probed = probedFigures(
            profile_, depth, [&]() -> Bench& { return bench(); }, recorder_);
        const DeviceModel device = DeviceModel::of(profile_);
        if (!device.assumed.empty()) {
            recorder_.note(
                Note::Level::Info, "",
                fmt::format("the model assumes what was not probed: {}", fmt::join(device.assumed, ", ")));
        }
        for (std::int64_t done = 0; done < std::ssize(cases_) && recorder_.proceed(); ++done) {
            recorder_.progress({"Transposing " + cases_[done].title(), done, std::ssize(cases_)});
            transpose(cases_[done], done + 1, device);
        }
    }

private:
    bool isAlone() const { return cases_.size() == 1; }
    Path folderOfCase(const Path& folder, std::int64_t index) const {
        return isAlone() ? folder : folder / fmt::format("case-{}", index);
    }

    void ruleOutTables() const {
        if (options_.emitFolder.empty()) {
            recorder_.refuseAbsentTables({tables::emitted}, "--emit");
        }
        if (options_.planOnly) {
            recorder_.refuseAbsentTables({tables::samples}, "more than a plan");
        }
        if (!isAlone()) {
            recorder_.refuseAbsentTables({tables::sources}, "a single case");
        }
    }

    Bench& bench(gpu::DeviceSettings settings = {}) {
        return benches_.try_emplace(settings, profile_.index, settings, recorder_.timeout()).first->second;
    }

    void transpose(const Transposition& transposition, std::int64_t index, const DeviceModel& device) {
        const Row identity = transpositionColumns(transposition, index);
        TransposeOutcome outcome;
        QElapsedTimer timer;
        timer.start();
        try {
            outcome.plan = planTransposition(transposition, device, options_.budget);
        } catch (const Error& error) {
            const Result failure = Result::ofError(error);
            recordResult(Row(identity).append(unplannedColumns(failure.finding)));
            noteResult(transposition.title(), failure, recorder_);
            return;
        }
        outcome.planMs = static_cast<double>(timer.nsecsElapsed()) / 1e6;
        if (!options_.planOnly) {
            std::optional<CandidateTimes> times = timeCandidates(
                outcome.plan, device, bench({.computeOnlyQueue = outcome.plan.isOnComputeQueue}),
                rulesFor(outcome.plan, index));
            if (!times) {
                return;
            }
            outcome.times = std::move(*times);
        }
        outcome.seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
        record(outcome, identity);
        if (options_.planOnly || outcome.times.winner) {
            writeFiles(outcome, index);
        }
    }

    TimingRules rulesFor(const TransposePlan& plan, std::int64_t index) const {
        const std::size_t tried = options_.modelOnly ? 1 : plan.candidates.size();
        const auto onRound = [this, &plan, index](std::size_t candidate, const Round& round) {
            recorder_.add(
                samplesRecord(transpositionColumns(plan.transposition, index)
                                  .set(columns::candidate, static_cast<std::int64_t>(candidate + 1)),
                              round));
        };
        const auto onTried = [this, &plan, tried](std::int64_t count) {
            if (isAlone()) {
                // The finals are the last step.
                recorder_.progress({"Timing candidates for " + plan.transposition.title(), count,
                                    static_cast<std::int64_t>(tried) + 1});
            }
        };
        return {tried, !options_.saveFolder.empty(), recorder_.stop(), onRound, onTried};
    }

    void recordResult(const Row& row) {
        recorder_.add({tables::results, row});
        if (!options_.planOnly) {
            using namespace columns;
            recorder_.add({tables::overview, pickedColumns(row, {shape, perm, type, status, shapeKind,
                                                                 predictedUs, medianUs, gbPerS, ofCopy})});
        }
    }

    void record(const TransposeOutcome& outcome, const Row& identity) {
        const std::string title = outcome.plan.transposition.title();
        for (std::size_t candidate = 0; candidate < outcome.plan.candidates.size(); ++candidate) {
            const Row row = Row(identity).append(outcome.candidateColumns(candidate));
            recorder_.add({tables::candidates, row});
            if (options_.planOnly) {
                using namespace columns;
                const Columns shown{columns::candidate, shapeKind, tile,      threads,    order,
                                    laneEfficiency,     sectors,   occupancy, deviceFill, predictedUs,
                                    predictedGbPerS};
                recorder_.add(
                    {tables::overview, pickedColumns(row, isAlone() ? shown : Columns{caseIndex} + shown)});
            }
            // Any wrong candidate is a fault of the driver or of vkdyno, and must not pass unseen.
            const Result result = outcome.resultOf(candidate);
            if (!options_.planOnly &&
                (candidate == outcome.chosen() || result.finding.status == Status::Wrong)) {
                noteResult(title, result, recorder_);
            }
        }
        recordResult(Row(identity).append(outcome.resultColumns()));
        if (isAlone() && (options_.planOnly || outcome.times.winner)) {
            recorder_.note(Note::Level::Summary, title, outcome.summary());
        }
    }

    void writeFiles(const TransposeOutcome& outcome, std::int64_t index) {
        const auto write = [&](const Path& folder, const std::string& name, const std::string& bytes) {
            const Path path = folderOfCase(folder, index) / name;
            refuseToReplaceInput(path, {options_.cases}, "it");
            makeFolder(path.parent_path());
            writeFile(path, bytes);
            return path;
        };
        const Tiling& tiling = outcome.plan.candidates[outcome.chosen()].tiling;
        for (const auto& [name, text] : standAloneFiles(outcome.plan, tiling)) {
            if (isAlone() && !Path(name).has_parent_path()) {
                recorder_.add({tables::sources, {{{columns::path, name}, {columns::text, text}}}});
            }
            if (!options_.emitFolder.empty()) {
                recorder_.add({tables::emitted,
                               {{{columns::caseIndex, index},
                                 {columns::path,
                                  write(options_.emitFolder, name, withOwnMark(name, text)).string()}}}});
            }
        }
        for (const auto& [name, array] : outcome.times.data) {
            write(options_.saveFolder, name + ".npy", encodeNpy(Contents::plain(array)));
        }
    }

    const TransposeOptions& options_;
    Recorder& recorder_;
    std::vector<Transposition> cases_;
    DeviceProfile profile_;
    std::map<gpu::DeviceSettings, Bench> benches_;
};

void transposeTensors(const TransposeOptions& options, Recorder& recorder) {
    TransposeJob(options, recorder).run();
}

Charts transpositionCharts(const RunLog& run) {
    Charts charts{rowChart(run, tables::results, "Share of a copy's speed", "Share of a copy's speed",
                           {{columns::ofCopy}}),
                  medianChart(run, tables::results, "Median times")};
    for (const RecordGroup& one : groupByProblem(run.table(tables::candidates))) {
        std::vector<Row> candidates;
        std::ranges::transform(one.records, std::back_inserter(candidates), &Record::row);
        Chart& chart = charts.emplace_back(candidateChart(candidates));
        chart.title = QString::fromStdString("Candidates for " + one.name);
        chart.isHalfWidth = true;
    }
    return charts + sampleCharts(run);
}

} // namespace

const Command& transposeCommand() {
    using namespace columns;
    static const Command declared =
        Command{"transpose",
                "Plan, run and check a permutation of a tensor's axes",
                "--shape 64,3,224,224 --perm 0,2,3,1 --type f16 --emit nhwc",
                {{tables::results,
                  "a case",
                  {caseIndex,     shape,      perm,      type,       status,     shapeKind,   predictedUs,
                   medianUs,      lowUs,      highUs,    gbPerS,     ofCopy,     copyUs,      candidate,
                   firstOfWinner, fusedShape, fusedPerm, tiling,     planMs,     caseSeconds, columns::clock,
                   warnings,      reason,     clockMhz,  heldDownBy, referenceUs}},
                 {tables::candidates, "a way to do it; --plan-only shows these", {caseIndex,
                                                                                  shape,
                                                                                  perm,
                                                                                  type,
                                                                                  shapeKind,
                                                                                  candidate,
                                                                                  tile,
                                                                                  readRunBytes,
                                                                                  writeRunBytes,
                                                                                  threads,
                                                                                  sharedBytes,
                                                                                  order,
                                                                                  groups,
                                                                                  laneEfficiency,
                                                                                  sectors,
                                                                                  occupancy,
                                                                                  deviceFill,
                                                                                  predictedUs,
                                                                                  predictedGbPerS,
                                                                                  status,
                                                                                  medianUs,
                                                                                  gbPerS,
                                                                                  ofCopy,
                                                                                  winner,
                                                                                  reason}},
                 {tables::overview,
                  "a case or a candidate, for people",
                  {caseIndex, shape, perm, type, status, candidate, shapeKind, tile, threads, order,
                   laneEfficiency, sectors, occupancy, deviceFill, predictedUs, predictedGbPerS, medianUs,
                   gbPerS, ofCopy}},
                 {tables::emitted, "a file that --emit wrote", {caseIndex, path}},
                 schemas::samples({caseIndex, shape, perm, type, candidate}),
                 ceilingsSchema(),
                 schemas::sources()},
                transpositionCharts}
            .withJob(transposeTensors);
    return declared;
}

} // namespace vkdyno
