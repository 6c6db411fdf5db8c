#include "jobs/compare/live_comparison.h"

#include "core/names.h"
#include "jobs/compare/saved_results.h"
#include "measure/checker.h"
#include "measure/duel.h"
#include "measure/output_match.h"

namespace vkdyno {
namespace {

Duel::Entrant entrantFor(const Planner& planner, JobSetup& setup) {
    Plan plan = planner.fresh().plan(startingConfiguration(planner.workload()));
    setup.noteWarnings(plan);
    return {std::move(plan), setup.benchFor(planner.workload())};
}

/// Outputs that differ from A's are no fault if B passes checks of its own: then the change was meant.
void takeOutputMatch(Comparison& comparison, const OutputMatch& match) {
    const bool isVerified = comparison.status == Status::Verified;
    if (match.kind == OutputMatch::Kind::Same) {
        comparison.outputs = "same";
        comparison.status = Status::Verified;
    } else if (match.kind == OutputMatch::Kind::Incomparable) {
        comparison.warnings.push_back("the outputs were not compared: " + match.reason);
    } else if (isVerified) {
        comparison.outputs = "differ";
        comparison.warnings.push_back("B passes its own checks, but its outputs are not A's: " +
                                      match.reason);
    } else {
        comparison.outputs = "differ";
        comparison.status = Status::Wrong;
        comparison.addReason("B's outputs are not A's: " + match.reason);
    }
}

bool passesChecks(Comparison& comparison, Duel& duel, const Duel::Entrant& a, const Duel::Entrant& b) {
    const Finding ofA = Checker(a.plan, a.bench.device()).check(duel.a());
    const Finding ofB = Checker(b.plan, b.bench.device()).check(duel.b());
    if (!comparison.takeFindings(ofA, ofB)) {
        return false;
    }
    const auto settingsOf = [](const Plan& plan) { return resultRow(plan.problem, plan.configuration, {}); };
    comparison.warnings = differencesInSettings(settingsOf(a.plan), settingsOf(b.plan));
    takeOutputMatch(comparison, OutputMatch::of(duel.a(), duel.b()));
    return true;
}

void takeTimes(Comparison& comparison, const RepeatedRatio& ratios, const std::vector<Measurement>& latest) {
    comparison.times = {latest[0].medianUs, latest[1].medianUs, ratios.ratio(), ratios.verdict()};
    comparison.measurements = std::ssize(ratios.each());
    if (ratios.disagree()) {
        std::vector<double> values;
        std::ranges::transform(ratios.each(), std::back_inserter(values), &Ratio::value);
        comparison.addReason(fmt::format("its measurements disagree: {:.3f}", fmt::join(values, ", ")));
    }
    for (const Measurement& measurement : latest) {
        std::ranges::copy_if(
            measurement.warnings, std::back_inserter(comparison.warnings),
            [&](const std::string& warning) { return !contains(comparison.warnings, warning); });
    }
}

} // namespace

std::optional<Comparison> compareLive(const std::string& name, const Planner& a, const Planner& b,
                                      double threshold, JobSetup& setup, Recorder& recorder) {
    Comparison comparison{name, b.problem().label};
    const Duel::Entrant first = entrantFor(a, setup);
    const Duel::Entrant second = entrantFor(b, setup);
    RepeatedRatio ratios(threshold);
    std::vector<Measurement> latest;
    for (int number = 1; ratios.needsAnother(); ++number) {
        Duel duel(first, second, number);
        if (number == 1 && !passesChecks(comparison, duel, first, second)) {
            return comparison;
        }
        latest = duel.measure(recorder.stop(), [&](const Round& round) {
            recorder.add(samplesRecord({{{"workload", name},
                                         {"case", comparison.label},
                                         {"side", round.runnable == 0 ? "a" : "b"},
                                         {"measurement", std::int64_t{number}}}},
                                       round));
        });
        if (latest.empty()) {
            return std::nullopt;
        }
        ratios.add(ratioOf(latest[1], latest[0]));
    }
    takeTimes(comparison, ratios, latest);
    return comparison;
}

} // namespace vkdyno
