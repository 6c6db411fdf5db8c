#pragma once

#include "commands/tune/space.h"

#include <set>

namespace vkdyno {

/// The untried configurations that a model chooses among, each in a numbered slot. However large the space,
/// there is a fixed number of slots: at every turn the least promising make way for newcomers, which are
/// random draws and neighbours of the best.
class CandidatePool {
public:
    /// Which slots have changed, and what they hold now.
    struct Newcomers {
        std::vector<std::size_t> slots;
        std::vector<Configuration> configurations;
    };

    CandidatePool(const Space& space, std::uint64_t seed);

    std::size_t slotCount() const { return slots_.size(); }

    /// Removes the configuration from the pool for good.
    void retire(const Configuration& configuration);
    bool isRetired(const Configuration& configuration) const { return retired_.contains(configuration); }

    /// The next renewal takes these before any other.
    void offer(const std::vector<Configuration>& configurations) {
        offered_.insert(offered_.end(), configurations.begin(), configurations.end());
    }
    /// `leaders` are the best trials, the fastest first; there is at least one.
    Newcomers renew(const std::vector<Configuration>& leaders);
    /// One number for each slot; higher is better.
    void rank(const std::vector<double>& promises);
    /// By the last ranking, the best first.
    std::vector<Configuration> mostPromising(std::size_t most) const;
    /// The most promising, except that newcomers wait a turn if they can: that costs the search little, and
    /// gives their shaders time to be compiled. If it is not ready, the best that is goes first.
    /// Nothing if the pool is empty.
    std::optional<Configuration> choice(const IsReady& isReady) const;

private:
    Configuration neighbourOf(Configuration configuration);
    std::vector<Configuration> randomDraws(std::size_t effort);
    bool isNew(const Configuration& configuration) const;

    const Space& space_;
    std::mt19937_64 generator_;
    /// The axes with more than one value.
    std::vector<std::size_t> freeAxes_;
    std::vector<std::optional<Configuration>> slots_;
    /// All slots: the most promising first, and those that were empty last.
    std::vector<std::size_t> ranking_;

    /// The slots that the last renewal filled.
    std::vector<std::size_t> renewed_;
    std::vector<Configuration> offered_;
    std::set<Configuration> pooled_;
    std::set<Configuration> retired_;
};

} // namespace vkdyno
