#include "ui/pages/summary/next_steps.h"

#include "chart/text.h"
#include "commands/run/tables.h"
#include "records/finding_row.h"
#include "ui/pages/run_change.h"
#include "ui/state/problems.h"

namespace vkdyno::ui {
namespace {

using Action = NextStep::Action;

void addStepsToBeRight(const Finding& finding, const RunPart& part, std::vector<NextStep>& steps) {
    const bool hasData = !part.rowsOf(tables::data).empty();
    if (finding.status == Status::Unsafe) {
        steps.push_back({Action::GoToProblem, QObject::tr("Go to the hazard"),
                         QObject::tr("Its outputs may be right here and wrong on the next GPU or driver.")});
    } else if (finding.status == Status::Wrong && hasData) {
        steps.push_back({Action::GoToProblem, QObject::tr("See where it differs"),
                         QObject::tr("Data shows the output beside what was expected.")});
    } else if (finding.status == Status::Unchecked && hasData) {
        steps.push_back(
            {Action::ShowData, QObject::tr("Look at the output"),
             finding.against == Against::Nothing
                 ? QObject::tr(
                       "If it is right, use it as expected, and every later run is checked against it.")
                 : QObject::tr("The check proves nothing as it stands.")});
    }
}

void addStepsToBeFast(const Row& result, Workbench& workbench, std::vector<NextStep>& steps) {
    constexpr double nearLimit = 0.9;
    const RunPart search = workbench.selection.runOf("tune");
    const Row winner =
        search && workbench.whyOutOfDate(search).isEmpty() ? workbench.selection.resultIn(search) : Row();
    const bool hasParameters =
        std::ranges::count(workbench.workload.files().inspection.settings,
                           Inspection::Setting::Kind::Parameter, &Inspection::Setting::kind) > 0;
    // A capture's first search finds its parameters.
    const bool isTunable = hasParameters || findingOf(result).against == Against::Capture;
    if (winner.number(columns::speedupLow) > 1) {
        steps.push_back({Action::ShowSearch, QObject::tr("See the winner"),
                         QObject::tr("Run %1 found a configuration that is %2 times as fast.")
                             .arg(search.run->number())
                             .arg(*winner.number(columns::speedup), 0, 'f', 2)});
    } else if (isTunable && winner.fields.empty() &&
               !(result.number(columns::ofLimit) >= nearLimit && result.text(columns::bound) != "cache")) {
        steps.push_back({Action::Tune, QObject::tr("Tune it"),
                         QObject::tr("Check and time its other configurations, and find the fastest.")});
    } else {
        steps.push_back({Action::Monitor, QObject::tr("Monitor it"),
                         QObject::tr("See whether its time holds as the device warms up.")});
    }
}

} // namespace

std::vector<NextStep> stepsAfter(const Row& result, const RunPart& part, Workbench& workbench) {
    if (part.subject.hasFiles && !workbench.failure().isEmpty()) {
        return {
            {Action::GoToProblem, QObject::tr("Go to the error"), QObject::tr("Mend it, and run again.")}};
    }
    std::vector<NextStep> steps;
    const Finding finding = findingOf(result);
    if (!workbench.whyOutOfDate(part).isEmpty()) {
        steps.push_back({Action::Run, QObject::tr("Run it again"),
                         QObject::tr("This page shows how it was in run %1.").arg(part.run->number())});
        if (finding.status != Status::Unchecked) {
            addStepsToBeRight(finding, part, steps);
        }
        return steps;
    }
    addStepsToBeRight(finding, part, steps);
    if (const auto change = RunChange::of(result, part, workbench.selection.runsOf(part.subject));
        change && change->tone == Tone::Bad) {
        steps.push_back({Action::ShowHistory, QObject::tr("See what changed"),
                         QObject::tr("It is slower than in run %1.").arg(change->earlier.run->number())});
    }
    for (const ProblemEntry& cause : findingsIn(part, result)) {
        const QString kind = cause.text.section(": ", 0, 0);
        steps.push_back({Action::GoToLine,
                         cause.line > 0 ? QObject::tr("%1, line %2").arg(kind).arg(cause.line) : kind,
                         cause.text.section(": ", 1), cause.file, cause.line});
    }
    if (finding.usable() && result.number(columns::medianUs) && part.subject.hasFiles) {
        addStepsToBeFast(result, workbench, steps);
    }
    return steps;
}

} // namespace vkdyno::ui
