#include "jobs/commands.h"
#include "jobs/setup.h"
#include "report/cell_text.h"
#include "tune/live_evaluator.h"
#include "tune/search.h"

namespace vkdyno {
namespace {

/// A plan for some configuration, to make the expected outputs from. A few failures are trials, but if
/// configurations from all over the space fail alike, the fault is the workload's, and the first is thrown.
Plan anyPlan(const Planner& planner, const Space& space) {
    constexpr std::size_t mostTries = 48;
    const std::size_t size = space.configurations.size();
    const std::size_t tries = std::min(size, mostTries);
    std::optional<Error> first;
    for (std::size_t index = 0; index < tries; ++index) {
        try {
            return planner.plan(
                space.configurations[index * (size - 1) / std::max<std::size_t>(tries - 1, 1)]);
        } catch (const Error& error) {
            first = first.value_or(error);
        }
    }
    throw Error(*first);
}

Figure timeOf(const Trial* trial) {
    return trial && trial->medianUs() ? Figure::measured(*trial->medianUs(), "us")
                                      : Figure::unavailable("us");
}

/// Searches one problem's space.
class ProblemTuner {
public:
    ProblemTuner(const Planner& planner, const TuneOptions& options, JobSetup& setup, Recorder& recorder)
        : planner_(planner.fresh()), problem_(planner.problem()), workload_(planner.workload()),
          options_(options), setup_(setup), recorder_(recorder), space_(Space::of(problem_)),
          budget_(std::min(options.budget.value_or(INT64_MAX), std::ssize(space_.configurations))) {}

    void tune() {
        const std::unique_ptr<Strategy> strategy = makeStrategy(options_.strategy, space_, options_.seed);
        recorder_.progress({"Preparing to tune " + problem_.title(), 0, budget_});
        const Plan plan = anyPlan(planner_, space_);
        setup_.noteWarnings(plan);
        recorder_.note(
            Note::Level::Info, problem_.title(),
            fmt::format("{} configurations to choose from ({} break a requirement, {} are skipped as slow)",
                        space_.configurations.size(), space_.invalid, space_.slow));
        const DeviceProfile& profile = setup_.probedDevice();
        Bench& bench = setup_.benchFor(workload_);
        Checker checker(plan, bench.device());
        StoragePool pool(bench.device());
        LiveEvaluator evaluator(
            planner_, checker, pool, profile, bench.setup(workload_.cold, recorder_.stop()),
            [this](std::int64_t trial, const Round& round) {
                recorder_.add(samplesRecord(problemColumns(problem_).set("trial", trial), round));
            });
        const SearchState state = search(*strategy, evaluator, budget_, [&](const SearchState& soFar) {
            recordTrial(soFar);
            noteBaseline(evaluator.baseline());
            recorder_.proceed();
        });
        recordWinner(state);
        if (state.best && !options_.saveFolder.empty()) {
            const auto winner = makeRunnable(planner_.plan(state.trials[*state.best].configuration), pool);
            winner->run();
            setup_.save(*winner, options_.saveFolder);
        }
    }

private:
    void recordTrial(const SearchState& state) {
        const Trial& trial = state.trials.back();
        const Figure best = timeOf(state.best ? &state.trials[*state.best] : nullptr);
        Row row{{{"trial", trial.number}}};
        row.append(problemColumns(problem_))
            .append(trial.result.columns())
            .set("best_us", best)
            .set("configuration", describe(workload_, trial.configuration))
            .append(trial.result.limitColumns())
            .insertUserFields("case", columnsOf(workload_, trial.configuration))
            .insertUserFields("case", problem_.sizes);
        recorder_.add({tables::trials, std::move(row)});
        recorder_.progress(
            {fmt::format("Tuning {}: trial {} of {}{}", problem_.title(), trial.number, budget_,
                         best.available() ? ", best " + readableTime(best.value) : ""),
             trial.number, budget_});
    }

    void noteBaseline(const std::optional<Configuration>& baseline) {
        if (baseline) {
            recorder_.note(
                Note::Level::Warning, problem_.title(),
                fmt::format("with no expected file or reference, trials are checked only against the outputs "
                            "of the {} "
                            "configuration, {}",
                            baseline == startingConfiguration(workload_) ? "starting" : "first working",
                            describe(workload_, *baseline)));
        }
    }

    void recordWinner(const SearchState& state) {
        if (state.trials.empty()) {
            return;
        }
        const auto countOf = [&](Status status) {
            return std::ranges::count(state.trials, status,
                                      [](const Trial& trial) { return trial.result.finding.status; });
        };
        // With no winner, the gravest trial stands for the search.
        const auto wrong = std::ranges::find(state.trials, Status::Wrong,
                                             [](const Trial& trial) { return trial.result.finding.status; });
        const Trial& shown = state.best                    ? state.trials[*state.best]
                             : wrong != state.trials.end() ? *wrong
                                                           : state.trials.front();
        const Trial& first = state.trials.front();
        const Figure start =
            timeOf(first.configuration == startingConfiguration(workload_) ? &first : nullptr);
        const Figure best = timeOf(&shown);
        const Figure speedup = start.available() && best.value > 0
                                   ? Figure::measured(start.value / best.value, "")
                                   : Figure::unavailable("");
        recorder_.add({tables::results, resultRow(problem_, shown.configuration, shown.result,
                                                  {{{"start_us", start}, {"speedup", speedup}}})});
        if (state.best || !recorder_.stop().stop_requested()) {
            setup_.noteResult(problem_, shown.result);
        }
        std::string verdict =
            state.best ? fmt::format("best is {} at {}, {}", describe(workload_, shown.configuration),
                                     readableTime(best.value), toString(shown.result.finding.status))
                       : "no configuration worked";
        if (speedup.available()) {
            verdict += fmt::format(", {:.2f} times as fast as the start", speedup.value);
        }
        recorder_.note(Note::Level::Summary, problem_.title(),
                       fmt::format("{} ({} of {} configurations tried: {} wrong, {} failed, {} skipped)",
                                   verdict, state.trials.size(), space_.configurations.size(),
                                   countOf(Status::Wrong), countOf(Status::Failed),
                                   countOf(Status::Skipped)));
    }

    Planner planner_;
    const Problem& problem_;
    const Workload& workload_;
    const TuneOptions& options_;
    JobSetup& setup_;
    Recorder& recorder_;
    Space space_;
    std::int64_t budget_;
};

} // namespace

void runJob(const TuneOptions& options, Recorder& recorder) {
    JobSetup setup({.command = "tune", .mainTable = tables::trials}, options.device, options.choice,
                   {{{"strategy", options.strategy},
                     {"budget", options.budget ? Cell(*options.budget) : Cell()},
                     {"seed", static_cast<std::int64_t>(options.seed)}}},
                   recorder);
    for (const Planner& planner : setup.planners()) {
        const Problem& problem = planner.problem();
        if (!recorder.proceed()) {
            break;
        }
        if (const auto unfit =
                setup.attempt(problem, [&] { ProblemTuner(planner, options, setup, recorder).tune(); })) {
            recorder.add(
                {tables::results, resultRow(problem, startingConfiguration(planner.workload()), *unfit)});
            setup.noteResult(problem, *unfit);
        }
    }
}

} // namespace vkdyno
