#include "commands/tune/strategies/candidate_pool.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace vkdyno {
namespace {

constexpr std::size_t mostPoolSlots = 2048;
/// For each turn. In a sampled space each of them evaluates the rule.
constexpr std::size_t drawsPerTurn = 96;
constexpr std::size_t neighboursPerTurn = 192;

} // namespace

CandidatePool::CandidatePool(const Space& space, std::uint64_t seed)
    : space_(space), generator_(seed),
      slots_(space.isListed() ? std::min(mostPoolSlots, space.configurations().size()) : mostPoolSlots),
      ranking_(slots_.size()) {
    std::iota(ranking_.begin(), ranking_.end(), 0);
    for (std::size_t axis = 0; axis < space.axes().size(); ++axis) {
        if (space.axes()[axis].values.size() > 1) {
            freeAxes_.push_back(axis);
        }
    }
}

void CandidatePool::retire(const Configuration& configuration) {
    if (pooled_.erase(configuration) > 0) {
        std::ranges::find(slots_, std::optional(configuration))->reset();
    }
    retired_.insert(configuration);
}

bool CandidatePool::isNew(const Configuration& configuration) const {
    return !pooled_.contains(configuration) && !retired_.contains(configuration);
}

/// One axis changes, and each further one with a chance of a half: some gains need two changes at once.
Configuration CandidatePool::neighbourOf(Configuration configuration) {
    for (bool changes = !freeAxes_.empty(); changes; changes = generator_() % 2 == 0) {
        const std::size_t axis = freeAxes_[generator_() % freeAxes_.size()];
        const std::size_t values = space_.axes()[axis].values.size();
        // Every order of magnitude is as likely, or a long axis would never be searched finely.
        const double reach =
            std::pow(static_cast<double>(values), std::uniform_real_distribution()(generator_));
        const std::size_t distance = std::min(static_cast<std::size_t>(reach), values - 1);
        const std::size_t shift = generator_() % 2 == 0 ? distance : values - distance;
        configuration[axis] = static_cast<std::uint32_t>((configuration[axis] + shift) % values);
    }
    return configuration;
}

/// Where the rule allows little, a draw takes many tries, so there are fewer: on average `effort` tries.
std::vector<Configuration> CandidatePool::randomDraws(std::size_t effort) {
    const double allowedShare =
        space_.isListed() ? 1 : space_.counts().allowed / space_.counts().combinations;
    const double count =
        static_cast<double>(effort) * allowedShare + std::uniform_real_distribution()(generator_);
    std::vector<Configuration> draws;
    for (auto left = static_cast<std::size_t>(count); left > 0; --left) {
        if (std::optional<Configuration> drawn = space_.draw(generator_)) {
            draws.push_back(std::move(*drawn));
        }
    }
    return draws;
}

CandidatePool::Newcomers CandidatePool::renew(const std::vector<Configuration>& leaders) {
    std::vector<Configuration> offers = std::exchange(offered_, {});
    std::ranges::move(randomDraws(pooled_.empty() ? slots_.size() : drawsPerTurn),
                      std::back_inserter(offers));
    // Neighbours of promising candidates let the pool climb further from the trials than one step.
    const std::vector<Configuration> favourites = mostPromising(leaders.size());
    for (std::size_t turn = 0; turn < neighboursPerTurn; ++turn) {
        const auto& parents = turn % 2 == 0 || favourites.empty() ? leaders : favourites;
        const std::size_t amongFirst = 1 + generator_() % parents.size();
        Configuration neighbour = neighbourOf(parents[generator_() % amongFirst]);
        if (isNew(neighbour) && space_.allows(neighbour)) {
            offers.push_back(std::move(neighbour));
        }
    }

    Newcomers newcomers;
    auto slot = ranking_.rbegin();
    for (Configuration& offer : offers) {
        if (slot == ranking_.rend() || !isNew(offer)) {
            continue;
        }
        if (slots_[*slot]) {
            pooled_.erase(*slots_[*slot]);
        }
        pooled_.insert(offer);
        slots_[*slot] = offer;
        newcomers.slots.push_back(*slot++);
        newcomers.configurations.push_back(std::move(offer));
    }
    renewed_ = newcomers.slots;
    return newcomers;
}

void CandidatePool::rank(const std::vector<double>& promises) {

    std::ranges::sort(ranking_, std::greater(), [&](std::size_t slot) {
        return std::tuple(slots_[slot].has_value(), promises[slot], slot);
    });
}

std::vector<Configuration> CandidatePool::mostPromising(std::size_t most) const {
    std::vector<Configuration> best;
    for (auto slot = ranking_.begin(); slot != ranking_.end() && best.size() < most; ++slot) {
        if (slots_[*slot]) {
            best.push_back(*slots_[*slot]);
        }
    }
    return best;
}

std::optional<Configuration> CandidatePool::choice(const IsReady& isReady) const {
    const auto first = std::ranges::find_if(ranking_, [&](std::size_t slot) {
        return slots_[slot] && std::ranges::find(renewed_, slot) == renewed_.end();
    });
    if (first == ranking_.end()) {
        return ranking_.empty() ? std::nullopt : slots_[ranking_.front()];
    }
    const auto ready = std::find_if(first, ranking_.end(),
                                    [&](std::size_t slot) { return slots_[slot] && isReady(*slots_[slot]); });
    return slots_[ready == ranking_.end() ? *first : *ready];
}

} // namespace vkdyno
