#include "advice/suspect.h"
#include "base/units.h"

namespace vkdyno {
namespace {

using variants::Change;
using Kind = Suspect::Kind;

template <typename Key>
std::optional<Key> majorityOf(const std::map<Key, std::size_t>& votes, std::size_t voters) {
    const auto most = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    return most != votes.end() && 2 * most->second > voters ? std::optional(most->first) : std::nullopt;
}

std::string accessText(const Site& site) {
    return fmt::format("{} {}",
                       site.atomicForDevice ? "update"
                       : site.writes        ? "write"
                                            : "read",
                       site.variable.empty() ? "memory" : "'" + site.variable + "'");
}

double bankWaysOf(std::span<const pattern::Lanes> accesses, const Site& site,
                  const std::function<std::uint64_t(const pattern::Lane&)>& move) {
    double ways = 0;
    for (pattern::Lanes lanes : accesses) {
        std::ranges::for_each(lanes, [&](pattern::Lane& lane) { lane.offset = move(lane); });
        const pattern::Ranges ranges = pattern::rangesOf(lanes, site.runs);
        ways += static_cast<double>(pattern::busiestBankOf(ranges)) /
                static_cast<double>(pattern::leastBankLoadOf(ranges));
    }
    return ways / static_cast<double>(accesses.size());
}

class LineExaminer {
public:
    LineExaminer(const Plan& plan, const Profile& profile) : plan_(plan), profile_(profile) {}

    std::vector<Suspect> examine() {
        for (const InstructionCounts& counts : profile_.instructions) {
            if (counts.atomics > 0) {
                examineAtomic(counts);
            } else if (counts.fetchedBytes > 0) {
                examineSectors(counts);
            } else if (counts.sharedAccesses > 0) {
                examineBanks(counts);
            }
            examineArithmetic(counts);
            examineLanes(counts);
        }
        std::vector<Suspect> suspects;
        for (auto& [key, gathered] : gathered_) {
            Suspect& suspect = suspects.emplace_back(std::move(gathered.suspect));
            suspect.share = gathered.cycles / cyclesOfStage(suspect.line.stage, plan_, profile_);
        }
        return suspects;
    }

private:
    struct Gathered {
        Suspect suspect;
        double cycles = 0;
        /// By line, since the costliest speaks for all.
        std::map<LinePlace, double> lines;
        double mostOfInstruction = 0;
    };

    /// One suspect has all of its kind in a line, or for the last two kinds of these, in a stage.
    void add(const InstructionCounts& counts, double wastedCycles, Suspect suspect,
             std::optional<Change> change) {
        const bool isOfStage = suspect.kind == Kind::DoublePrecision || suspect.kind == Kind::Divergence;
        Gathered& gathered =
            gathered_[{suspect.kind, isOfStage ? LinePlace{counts.line.stage} : counts.line}];
        Suspect& known = gathered.suspect;
        gathered.cycles += wastedCycles;
        const double own = isOfStage ? gathered.lines[counts.line] += wastedCycles : wastedCycles;
        if (own > std::exchange(gathered.mostOfInstruction, std::max(own, gathered.mostOfInstruction))) {
            suspect.line = counts.line;
            suspect.changes = std::move(known.changes);
            known = std::move(suspect);
        }
        if (change) {
            known.changes[counts.kernel][counts.place] = *change;
        }
    }

    void examineSectors(const InstructionCounts& counts) {
        // Above this, the accesses beside it use the rest of its sectors while the cache has them.
        constexpr double wellUsed = 0.85;
        const Site& site = *counts.site;
        const std::uint32_t sector = profile_.model.sectorBytes;
        std::map<std::pair<std::uint64_t, std::uint64_t>, std::size_t> strides;
        std::map<std::uint64_t, std::size_t> shifts;
        std::size_t wasteful = 0;
        double touched = 0;
        double needed = 0;
        for (const pattern::Lanes& lanes : counts.accesses) {
            const pattern::Ranges ranges =
                pattern::rangesOf(lanes, site.runs.empty() ? std::vector<ByteRun>{{0, 1}} : site.runs);
            const std::uint64_t sectors = pattern::sectorsIn(ranges, sector);
            const std::uint64_t least = (pattern::bytesIn(ranges) + sector - 1) / sector;
            touched += static_cast<double>(sectors);
            needed += static_cast<double>(least);
            wasteful += sectors > least ? 1 : 0;
            if (sectors > least && ranges.size() == 1) {
                ++shifts[ranges.front().begin % sector];
            } else if (const auto stride = pattern::strideAndWidthOf(ranges); stride && sectors > least) {
                ++strides[*stride];
            }
        }
        if (site.runs.empty() || wasteful == 0 || counts.sharedSectorUse >= wellUsed) {
            return;
        }
        const double wasted = counts.cycles * (1 - std::max(needed / touched, counts.sharedSectorUse));
        const std::string use =
            fmt::format("so they use {} of the sectors that they touch", readableShare(*counts.sectorUse()));
        const auto bytes =
            static_cast<std::uint32_t>(std::min<std::uint64_t>(counts.bufferBytes, UINT32_MAX));
        std::size_t unaligned = 0;
        std::ranges::for_each(shifts, [&](const auto& shift) { unaligned += shift.second; });
        if (2 * unaligned > wasteful) {
            // Where the neighbours are read too, as in a stencil, no alignment suits all.
            if (counts.sharedSectorUse <= *counts.sectorUse() + 1e-6) {
                const auto shift = static_cast<std::uint32_t>(majorityOf(shifts, wasteful).value_or(0));
                add(counts, wasted,
                    {.kind = Kind::Misaligned,
                     .evidence =
                         fmt::format("the lanes {} from {} a sector, {}", accessText(site),
                                     shift == 0 ? "inside" : fmt::format("{} bytes into", shift), use),
                     .remedy = fmt::format("Start each subgroup's part at a multiple of {} bytes: pad the "
                                           "rows, or drop the offset.",
                                           sector)},
                    shift == 0 ? std::nullopt
                               : std::optional(Change{Change::Kind::Shifted, shift, 0, bytes}));
            }
            return;
        }
        const auto stride = majorityOf(strides, wasteful);
        const bool isRegular = stride && stride->first < bytes;
        add(counts, wasted,
            {.kind = Kind::Strided,
             .evidence = fmt::format("neighbouring lanes {} {}, {}", accessText(site),
                                     isRegular ? readableBytes(static_cast<double>(stride->first)) + " apart"
                                               : "at scattered places",
                                     use),
             .remedy = isRegular ? "Let neighbouring invocations take neighbouring elements: swap the axes, "
                                   "give the field an array of its own, or go through shared memory."
                                 : "Sort the data or the indices, so that neighbouring invocations take "
                                   "elements that lie together."},
            isRegular ? Change{Change::Kind::Transposed, static_cast<std::uint32_t>(stride->first),
                               static_cast<std::uint32_t>(stride->second), bytes}
                      : Change{Change::Kind::InOrder, 0, 0, bytes});
    }

    /// The step that takes at least three quarters of the conflicts away.
    std::optional<Change> rotationFor(const InstructionCounts& counts) const {
        constexpr std::size_t mostTried = 64;
        const KernelProfile& kernel = *profile_.kernels[counts.kernel];
        const auto axis = variants::innermostAxisOf(kernel.code.instructions[counts.place], kernel.module);
        std::vector<pattern::Lanes> tried;
        for (std::size_t index = 0; index < counts.accesses.size();
             index += counts.accesses.size() / mostTried + 1) {
            tried.push_back(counts.accesses[index]);
        }
        double best = 1 + (*counts.meanBankWays() - 1) / 4;
        std::optional<Change> change;
        for (std::uint32_t step = 1; axis && step < pattern::banks; ++step) {
            const double ways = bankWaysOf(tried, *counts.site, [&](const pattern::Lane& lane) {
                const std::uint64_t index = lane.offset / axis->stride % axis->length;
                return lane.offset +
                       ((index + std::uint64_t{lane.number} * step) % axis->length - index) * axis->stride;
            });
            if (ways < best) {
                best = ways;
                change = {Change::Kind::Rotated, step};
            }
        }
        return change;
    }

    void examineBanks(const InstructionCounts& counts) {
        if (const double ways = *counts.meanBankWays(); ways >= 1.5) {
            add(counts, counts.cycles * (1 - 1 / ways),
                {.kind = Kind::BankConflicts,
                 .evidence =
                     fmt::format("the lanes {} in the same banks, so each access takes {:.3g} turns for one",
                                 accessText(*counts.site), ways),
                 .remedy = "Pad each row of the array by one element, or index it so that neighbouring lanes "
                           "take neighbouring words."},
                rotationFor(counts));
        }
    }

    void examineAtomic(const InstructionCounts& counts) {
        // About so many subgroups run at once on a large GPU, and one address serves them in turn.
        constexpr double atOnce = 128;
        const bool isShared = counts.site->memory == Site::Memory::Shared;
        std::map<std::uint64_t, double> hits;
        double all = 0;
        for (const pattern::Lanes& lanes : counts.accesses) {
            std::ranges::for_each(lanes, [&](const pattern::Lane& lane) { ++hits[lane.offset]; });
            all += static_cast<double>(lanes.size());
        }
        double meetings = 0;
        std::ranges::for_each(hits, [&](const auto& hit) { meetings += hit.second * (hit.second - 1); });
        const double ways =
            std::max(1.0, *counts.meanAtomicWays() / profile_.kernels[counts.kernel]->subgroupsInOne);
        const double rivals =
            isShared || all < 2
                ? 1
                : std::max(1.0, meetings / all / (all - 1) * std::min(atOnce, counts.atomics));
        if (ways < 2 && rivals < 2) {
            return;
        }
        const std::string lanes = ways < 2 ? ""
                                           : fmt::format("{:.3g} lanes of a subgroup {} at one address", ways,
                                                         accessText(*counts.site));
        const std::string whole =
            rivals < 2 ? ""
                       : fmt::format("{} of its atomics meet at {} address{}", fourDigits(counts.activeLanes),
                                     hits.size(), hits.size() == 1 ? "" : "es");
        add(counts, counts.cycles * (1 - 1 / ways / rivals),
            {.kind = Kind::ContendedAtomics,
             .evidence = lanes.empty() || whole.empty() ? lanes + whole : lanes + ", and " + whole,
             .remedy = isShared
                           ? "Combine within the subgroup first, or give each subgroup a copy of its own."
                           : "Combine within the subgroup or in shared memory first, and let one invocation "
                             "do the atomic."},
            Change{Change::Kind::Spread});
    }

    std::string costlyFunctionsIn(const LinePlace& line) const {
        std::map<std::string, double> counts;
        for (const InstructionCounts& each : profile_.instructions) {
            if (!each.costly.empty() && !each.operations.empty() && each.line == line) {
                counts[each.costly == "division" ? "a division" : each.costly + "()"] +=
                    each.operations.begin()->second;
            }
        }
        std::vector<std::string> parts;
        std::ranges::transform(counts, std::back_inserter(parts), [](const auto& count) {
            return fmt::format("{} {:.0f} times", count.first, count.second);
        });
        return fmt::format("it works out {}", fmt::join(parts, ", and "));
    }

    void examineArithmetic(const InstructionCounts& counts) {
        if (counts.operations.contains("fp64")) {
            add(counts, counts.arithmeticCycles * (1 - 1 / profile_.model.doubleCost),
                {.kind = Kind::DoublePrecision,
                 .evidence =
                     fmt::format("{} of the operations are on doubles, which take about {:.2g} times as long "
                                 "as on floats",
                                 readableShare(profile_.whole.operations.at("fp64") / profile_.whole.flops()),
                                 profile_.model.doubleCost),
                 .remedy = "Use float wherever its 7 digits will do."},
                Change());
        } else if (!counts.costly.empty() && !counts.operations.empty()) {
            add(counts,
                counts.arithmeticCycles -
                    counts.arithmeticCycles * cycles::operation / cycles::costlyFunction,
                {.kind = Kind::CostlyFunction,
                 .evidence = costlyFunctionsIn(counts.line),
                 .remedy = "Move it out of the loop, look it up in a table, or use a cheaper formula."},
                Change());
        }
    }

    void examineLanes(const InstructionCounts& counts) {
        constexpr double mostlyActive = 0.75;
        // The lanes that a small workgroup leaves empty are another finding.
        const Kernel& kernel = plan_.kernels[counts.kernel];
        const auto invocations = static_cast<double>(volumeOf(kernel.module->reflection.localSize));
        const double lanes = profile_.model.lanesOf(kernel);
        const double active =
            counts.activeShare().value_or(1) * std::ceil(invocations / lanes) * lanes / invocations;
        if (active < mostlyActive && counts.arithmeticCycles > 0) {
            add(counts, counts.arithmeticCycles * (1 - active),
                {.kind = Kind::Divergence,
                 .evidence = fmt::format("only {} of a subgroup's lanes run it, while the others wait",
                                         readableShare(*counts.activeShare())),
                 .remedy = "Give the invocations of a subgroup the same branch and the same number of "
                           "passes: branch by subgroup, or sort the work.",
                 .whyUnmeasured = "any variant would take another path"},
                std::nullopt);
        }
    }

    const Plan& plan_;
    const Profile& profile_;
    std::map<std::pair<Kind, LinePlace>, Gathered> gathered_;
};

} // namespace

std::string toString(Suspect::Kind kind) {
    return std::array{"strided access",   "misaligned access",  "bank conflicts", "contended atomics",
                      "costly function",  "double precision",   "divergence",     "small local size",
                      "idle invocations", "too few workgroups", "spills",         "low occupancy",
                      "launch cost"}
        .at(static_cast<std::size_t>(kind));
}

double cyclesOfStage(std::size_t stage, const Plan& plan, const Profile& profile) {
    double sum = 0;
    for (const auto& [place, line] :
         std::ranges::subrange(profile.lines.lower_bound({stage}), profile.lines.lower_bound({stage + 1}))) {
        sum += line.cycles;
    }
    for (std::size_t kernel = 0; kernel < plan.kernels.size(); ++kernel) {
        sum += plan.kernels[kernel].stage == stage
                   ? profile.kernels[kernel]->subgroups * cycles::launchOfSubgroup
                   : 0;
    }
    return sum;
}

std::vector<Suspect> suspectsInLines(const Plan& plan, const Profile& profile) {
    return LineExaminer(plan, profile).examine();
}

} // namespace vkdyno
