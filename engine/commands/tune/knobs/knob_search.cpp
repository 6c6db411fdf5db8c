#include "commands/tune/knobs/knob_search.h"

#include "commands/tune/knobs/knob_prober.h"
#include "workload/loader.h"

namespace vkdyno {
namespace {

class KnobSearch {
public:
    explicit KnobSearch(KnobProber& prober) : prober_(prober) {}

    std::vector<Knob> find() {
        std::vector<Knob> found;
        std::map<std::uint32_t, Knob> stuckByValue;
        const std::vector<Knob> candidates = candidateKnobs(prober_.plans());
        for (const Knob& candidate : candidates) {
            prober_.expect(candidate, candidate.own() / 2);
            prober_.expect(candidate, 2 * candidate.own());
        }
        for (const Knob& candidate : candidates) {
            if (const Knob knob = explored(candidate); knob.values.size() > 1) {
                found.push_back(knob);
            } else {
                stuckByValue.try_emplace(knob.own(), Knob{{}, knob.values})
                    .first->second.names.push_back(knob.names.front());
            }
        }
        // A tile's size and the local size often have to be equal.
        for (const auto& [value, group] : stuckByValue) {
            if (const Knob knob = group.names.size() > 1 ? explored(group) : group; knob.values.size() > 1) {
                found.push_back(knob);
            }
        }
        return found;
    }

private:
    /// Rescaling an axis that has one workgroup in every case would show nothing.
    std::vector<Knob::Tie> tiesFor(const Knob& knob) const {
        std::vector<Knob::Tie> ties;
        Knob::Tie wide{};
        for (std::size_t axis = 0; axis < wide.size(); ++axis) {
            wide.at(axis) = std::ranges::any_of(prober_.plans(), [&](const Plan& plan) {
                return plan.problem.workload->call->groups.at(axis) > 1;
            });
            ties.insert(ties.end(), wide.at(axis) ? 1 : 0, {axis == 0, axis == 1, axis == 2});
        }
        ties.insert(ties.end(), wide[0] && wide[1] && !knob.isLocalSize ? 1 : 0, {true, true, false});
        return ties;
    }

    /// Gives the knob its tie, and the values that pass on either side of the program's.
    Knob explored(Knob knob) {
        // Other constants mostly unroll loops, and compilers take minutes over large ones.
        constexpr std::uint32_t mostFactor = 8;
        constexpr std::uint32_t largestGroup = 1024;
        const std::uint32_t own = knob.own();
        // A grid that is too small shows at once, and one that is too large may only waste time. So the grid
        // is free if half the value passes on it; and else a tie that passes is better than none.
        bool halves = own > 1 && prober_.passes(knob, own / 2);
        std::optional<bool> doubles;
        for (Knob tied = knob; const Knob::Tie& tie : halves ? std::vector<Knob::Tie>() : tiesFor(knob)) {
            tied.tie = tie;
            const bool grows = prober_.passes(tied, 2 * own);
            halves = own > 1 && prober_.passes(tied, own / 2);
            if (halves || grows) {
                knob.tie = tie;
                doubles = grows;
                break;
            }
        }
        for (const std::uint32_t factor : {mostFactor / 2, mostFactor}) {
            prober_.expect(knob, doubles.value_or(halves) ? own * factor : 0);
            prober_.expect(knob, halves ? own / factor : 0);
        }
        std::set<std::uint32_t> others;
        for (std::uint32_t value = own / 2; value > 0 && value * mostFactor >= own &&
                                            (value == own / 2 ? halves : prober_.passes(knob, value));
             value /= 2) {
            others.insert(value);
        }
        for (std::uint32_t value = 2 * own;
             value <= (knob.isLocalSize ? largestGroup : mostFactor * own) &&
             (value == 2 * own && doubles ? *doubles : prober_.passes(knob, value));
             value *= 2) {
            others.insert(value);
        }
        knob.values.insert(knob.values.end(), others.begin(), others.end());
        return knob;
    }

    KnobProber& prober_;
};

bool lacksKnobs(const std::string& argument) {
    if (isBuiltIn(argument) || isBareShader(argument) || !isFile(argument)) {
        return false;
    }
    const Workload workload = loadWorkload(argument);
    return workload.capture && workload.parameters.empty() && workload.stages.size() == 1 &&
           !workload.cases.empty() &&
           std::ranges::all_of(workload.cases, [](const Case& each) { return each.call.has_value(); });
}

std::string sentenceOn(const std::vector<Knob>& knobs, const Path& file) {
    std::vector<std::string> parts;
    for (const Knob& knob : knobs) {
        parts.push_back(
            fmt::format("{} from {} to {}{}", fmt::join(knob.names, " with "), std::ranges::min(knob.values),
                        std::ranges::max(knob.values),
                        knob.tiedAxes().empty() ? "" : ", tied to the grid in " + knob.tiedAxes()));
    }
    return knobs.empty() ? "no knob was found: no other value of a constant or of the local size is safe and "
                           "gives the program's outputs"
                         : fmt::format("its knobs are now under [tune] in '{}': {}", file.string(),
                                       fmt::join(parts, "; "));
}

void writeKnobs(const ChosenWorkload& chosen, JobSetup& setup, Recorder& recorder) {
    const Workload& workload = *chosen.workload;
    std::optional<KnobProber> prober;
    std::string obstacle;
    recorder.guard({.part = "the captured configuration of " + workload.name, .mayCorruptProcess = false},
                   [&] { obstacle = prober.emplace(chosen, setup, recorder).whyNotProbed(); });
    if (!obstacle.empty()) {
        badInput({workload.file},
                 "its knobs cannot be sought, since {}. To search values that you know to be safe, list them "
                 "under [tune]",
                 obstacle);
    }
    std::vector<Knob> knobs = KnobSearch(*prober).find();
    if (recorder.stop().stop_requested()) {
        return;
    }
    recorder.note(knobs.empty() ? Note::Level::Warning : Note::Level::Summary, workload.name,
                  sentenceOn(knobs, workload.file));
    // The search then has the one configuration, which wins.
    knobs.resize(
        std::max<std::size_t>(knobs.size(), 1),
        {{"local_size_x"}, {prober->plans().front().kernels.front().module->reflection.localSize[0]}});
    rewriteText(workload.file, withKnobs(readText(workload.file, {}), knobs));
}

} // namespace

bool writeMissingKnobs(const TuneOptions& options, Recorder& recorder) {
    std::optional<JobSetup> setup;
    for (const std::string& argument : options.choice.workloads) {
        if (!lacksKnobs(argument) || !recorder.proceed()) {
            continue;
        }
        // What is written into the file must hold without this job's other overrides.
        const WorkloadChoice& given = options.choice;
        const ChosenWorkload chosen = chooseWorkloads({.workloads = {argument},
                                                       .includeFolders = given.includeFolders,
                                                       .asksForTrust = given.asksForTrust,
                                                       .trustedPlugins = given.trustedPlugins},
                                                      &recorder)
                                          .front();
        if (chosen.fault.empty()) {
            recorder.begin(chosen.workload->name,
                           (setup ? *setup : setup.emplace(options.device, recorder)).device());
            writeKnobs(chosen, *setup, recorder);
        }
    }
    return !setup || !recorder.stop().stop_requested();
}

} // namespace vkdyno
