#include "jobs/commands.h"
#include "jobs/compare/comparison_log.h"
#include "jobs/compare/live_comparison.h"
#include "jobs/compare/saved_results.h"
#include "jobs/compare/workload_folder.h"
#include "session/session_reader.h"

#include <QFile>

namespace vkdyno {
namespace {

using Planners = std::vector<Planner>;

std::string kindOfSource(const std::string& source) {
    if (std::filesystem::is_directory(source)) {
        return "folder";
    }
    if (!isFile(source) && Path(source).has_parent_path()) {
        badInput({}, "there is no file or folder '{}'", source);
    }
    QFile file(QString::fromStdString(source));
    const bool isDatabase = file.open(QIODevice::ReadOnly) && file.read(16).startsWith("SQLite format 3");
    return isDatabase || Path(source).extension() == ".vkdyno" ? "session" : "workload";
}

/// As much of the end of its path as tells it from the other.
std::string nameOfSide(const CompareOptions::Side& side, const CompareOptions::Side& other) {
    if (side.run && side.source == other.source) {
        return fmt::format("run {}", *side.run);
    }
    const auto partsOf = [](const std::string& source) {
        return QString::fromStdString(source).split('/', Qt::SkipEmptyParts);
    };
    const QStringList ours = partsOf(side.source);
    const QStringList theirs = partsOf(other.source);
    const auto shared =
        std::mismatch(ours.rbegin(), ours.rend(), theirs.rbegin(), theirs.rend()).first - ours.rbegin();
    std::string name =
        ours.last(std::min(ours == theirs ? 1 : shared + 1, ours.size())).join('/').toStdString();
    return side.settings.empty() ? name : fmt::format("{} with {}", name, fmt::join(side.settings, " "));
}

RunHeader comparisonHeader(const CompareOptions& options) {
    return {.command = "compare",
            .title = fmt::format("{} against {}", nameOfSide(options.b, options.a),
                                 nameOfSide(options.a, options.b)),
            .mainTable = tables::comparisons};
}

std::vector<SavedResult> resultsOfSide(const CompareOptions::Side& side) {
    const SessionReader reader(side.source);
    std::vector<SavedResult> results = latestResults(
        side.run ? std::vector{reader.readRun(side.run)} : reader.readRuns({tables::run, tables::results}));
    if (results.empty()) {
        badInput({side.source},
                 "{} has nothing to compare; that takes results of run, suite, tune or transpose",
                 side.run ? fmt::format("run {}", *side.run) : "this session");
    }
    return results;
}

void compareSessions(const CompareOptions& options, ComparisonLog& log, Recorder& recorder) {
    const WorkloadChoice& choice = options.choice;
    if (choice.cold || !choice.tuned.empty() ||
        choice.settings.size() + choice.data.size() + options.a.settings.size() + options.b.settings.size() >
            0) {
        badInput({}, "sessions are compared as they were saved; leave out --set, --data, --cold and --tuned");
    }
    const std::vector<SavedResult> a = resultsOfSide(options.a);
    const std::vector<SavedResult> b = resultsOfSide(options.b);
    const auto isOnSoftware = [](const SavedResult& result) { return result.header.softwareDevice; };
    const bool hasSoftware = std::ranges::any_of(a, isOnSoftware) || std::ranges::any_of(b, isOnSoftware);
    if (hasSoftware && options.device.requireGpu) {
        fail(ErrorKind::NoDevice, {},
             "these sessions have results from a software device, and a GPU is required");
    }
    recorder.describe({tables::options, log.optionsRow()});
    recorder.begin(comparisonHeader(options), {.name = b.back().header.device,
                                               .type = hasSoftware ? "software" : "",
                                               .driver = b.back().header.driver});
    recorder.note(Note::Level::Info, "",
                  "saved results cannot be measured again, and have no outputs to compare");
    for (const Comparison& comparison : compareSaved(a, b, log.threshold())) {
        log.add(comparison);
    }
}

WorkloadChoice choiceOfSide(const CompareOptions& options, const CompareOptions::Side& side) {
    WorkloadChoice choice = options.choice;
    choice.workloads = {side.source};
    std::ranges::copy(side.settings, std::back_inserter(choice.settings));
    return choice;
}

/// Runs workloads in turns, a pair at a time.
class LiveComparer {
public:
    LiveComparer(const CompareOptions& options, ComparisonLog& log, Recorder& recorder)
        : choices_{choiceOfSide(options, options.a), choiceOfSide(options, options.b)}, log_(log),
          recorder_(recorder), setup_(options.device, recorder) {
        setup_.describeOptions(options.choice, log.optionsRow());
        recorder.begin(comparisonHeader(options), setup_.device());
    }

    void compareWorkloads() {
        const Planners a = setup_.load(choices_[0]);
        const Planners b = setup_.load(choices_[1]);
        compareProblems(b.front().workload().name, a, b, std::nullopt);
    }

    void compareFolders() {
        const std::vector<FolderEntry> entries =
            pairFolders({choices_[0].workloads.front(), choices_[1].workloads.front()}, choices_);
        for (Progress place{"", 0, std::ssize(entries)}; place.done < place.total && recorder_.proceed();
             ++place.done) {
            compareEntry(entries[place.done], place);
        }
    }

private:
    /// One broken workload does not hide the others' verdicts.
    void compareEntry(const FolderEntry& entry, const Progress& place) {
        const auto& [a, b] = entry.choices;
        if (a.workloads.empty() || b.workloads.empty()) {
            log_.add(Comparison::onlyIn(a.workloads.empty() ? "B" : "A", entry.name, ""));
            return;
        }
        try {
            const Planners ofA = setup_.load(a);
            compareProblems(entry.name, ofA, setup_.load(b), place);
        } catch (const Error& error) {
            if (error.kind() == ErrorKind::DeviceFailed) {
                throw;
            }
            if (entry.isReference) {
                recorder_.note(Note::Level::Info, entry.name,
                               "left out: it runs only as another's reference");
            } else {
                log_.add({entry.name, "", Status::Failed, error.what()});
            }
        }
    }

    /// `place` is the workload's among those of a folder.
    void compareProblems(const std::string& name, const Planners& a, const Planners& b,
                         const std::optional<Progress>& place) {
        const auto counterpart = [&](const Planner& planner, const Planners& others) {
            return std::ranges::find_if(others, [&](const Planner& other) {
                return a.size() + b.size() == 2 || other.problem().label == planner.problem().label;
            });
        };
        for (std::size_t index = 0; index < b.size() && recorder_.proceed(); ++index) {
            const std::string& label = b[index].problem().label;
            Progress progress = place.value_or(Progress{"", static_cast<std::int64_t>(index), std::ssize(b)});
            progress.text = "Comparing " + Problem::titleOf(name, label);
            recorder_.progress(progress);
            if (const auto other = counterpart(b[index], a); other == a.end()) {
                log_.add(Comparison::onlyIn("B", name, label));
            } else {
                comparePair(name, *other, b[index]);
            }
        }
        for (const Planner& planner : a) {
            if (counterpart(planner, b) == b.end()) {
                log_.add(Comparison::onlyIn("A", name, planner.problem().label));
            }
        }
    }

    void comparePair(const std::string& name, const Planner& a, const Planner& b) {
        std::optional<Comparison> comparison;
        if (const std::optional<Result> unfit = setup_.attempt(b.problem(), [&] {
                comparison = compareLive(name, a, b, log_.threshold(), setup_, recorder_);
            })) {
            comparison = {name, b.problem().label, unfit->finding.status, unfit->finding.reason};
        }
        if (comparison) {
            log_.add(*comparison);
        }
    }

    std::array<WorkloadChoice, 2> choices_;
    ComparisonLog& log_;
    Recorder& recorder_;
    JobSetup setup_;
};

} // namespace

void runJob(const CompareOptions& options, Recorder& recorder) {
    ComparisonLog log(options, recorder);
    if (options.a.source.empty() || options.b.source.empty()) {
        badInput({}, "name both A and B: two sessions, two workloads or two folders");
    }
    const std::string kind = kindOfSource(options.a.source);
    if (const std::string other = kindOfSource(options.b.source); other != kind) {
        badInput(
            {},
            "'{}' is taken for a {} and '{}' for a {}; compare two sessions, two workloads or two folders",
            options.a.source, kind, options.b.source, other);
    }
    if (kind == "session") {
        compareSessions(options, log, recorder);
    } else if (options.a.run || options.b.run) {
        badInput({}, "only sessions have runs; leave out --run-a and --run-b");
    } else if (kind == "folder") {
        LiveComparer(options, log, recorder).compareFolders();
    } else {
        LiveComparer(options, log, recorder).compareWorkloads();
    }
    log.conclude();
}

} // namespace vkdyno
