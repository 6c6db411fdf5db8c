#include "commands/check/options.h"

#include "check/hazards/hazard_search.h"
#include "setup/hazard_rows.h"
#include "setup/setup.h"

namespace vkdyno {
namespace {

void conclude(const Problem& problem, const HazardReport& report, Recorder& recorder) {
    const auto unsafe = std::ranges::count(report.hazards, Hazard::Severity::Unsafe, &Hazard::severity);
    const auto allowed = std::ranges::count(report.hazards, Hazard::Severity::Allowed, &Hazard::severity);
    const bool strays = std::ranges::any_of(report.hazards, [](const Hazard& hazard) {
        return hazard.kind == HazardKind::OutOfBounds && hazard.severity == Hazard::Severity::Note;
    });
    if (report.cutStage) {
        recorder.note(Note::Level::Warning, problem.title(),
                      loopCutSentence(fmt::format("'{}'", *report.cutStage)));
    }
    if (!report.runaway.empty()) {
        recorder.note(Note::Level::Error, problem.title(), report.runaway);
        recorder.end(Ending::Wrong);
    } else if (unsafe > 0) {
        recorder.note(Note::Level::Error, problem.title(),
                      fmt::format("unsafe: {} hazard{}", unsafe, unsafe == 1 ? "" : "s"));
        recorder.end(Ending::Wrong);
    } else {
        recorder.note(
            Note::Level::Summary, problem.title(),
            fmt::format("no hazard was found{}{}{}",
                        allowed > 0 ? fmt::format(" but for {} allowed", allowed) : "",
                        report.uncovered.empty() ? "" : ", in what was covered",
                        strays ? "; some accesses are out of bounds, and safe only with robust access" : ""));
    }
}

void checkWorkloads(const CheckOptions& options, Recorder& recorder) {
    JobSetup setup(options.device, options.choice, recorder, "", tables::hazards);
    setup.requireGoodInput();
    for (std::size_t place = 0; place < setup.planners().size() && recorder.proceed(); ++place) {
        const Planner& planner = setup.planners()[place];
        const Problem& problem = planner.problem();
        if (!rowsOfProblem(recorder.earlier(), tables::results, problemColumns(problem)).empty()) {
            continue;
        }
        recorder.progress(
            {"Checking " + problem.title(), static_cast<std::int64_t>(place), std::ssize(setup.planners())});
        HazardReport report;
        const std::optional<Result> unfit = setup.attempt(problem, [&] {
            recorder.guard({problem.title()}, [&] {
                const Plan plan = planner.withoutCachedData().plan(startingConfiguration(planner.workload()));
                setup.admit(plan);
                StoragePool pool(setup.benchFor(planner.workload()).device());
                report = findHazards(plan, pool);
            });
        });
        recordHazards(problem, report, recorder);
        Finding finding = unfit ? unfit->finding : report.appliedTo({});
        if (finding.status == Status::Unchecked && finding.reason.empty()) {
            finding.reason = "check does not compare outputs; run does";
        }
        recorder.add({tables::results, problemColumns(problem)
                                           .set(columns::status, toString(finding.status))
                                           .set(columns::reason, finding.reason)});
        unfit ? setup.noteResult(problem, *unfit) : conclude(problem, report, recorder);
    }
}

} // namespace

const Command& checkCommand() {
    using namespace columns;
    static const Command declared = Command{
        "check",
        "Find races, stray accesses and other hazards",
        "scan.toml --allow race:flag",
        {schemas::hazardList(),
         {tables::results,
          "a workload at one size, which is unchecked unless it is unsafe, since its outputs are not "
          "compared",
          {workload, label, status, reason}},
         schemas::sources(),
         schemas::files()}}.withJob(checkWorkloads);
    return declared;
}

} // namespace vkdyno
