#pragma once

#include "commands/tune/space.h"

#include <map>
#include <memory>

namespace vkdyno {

/// Decides what to try next. It begins with the space's start, if there is one, and never asks for a
/// configuration that it has been told about. The same seed and the same results give the same sequence.
class Strategy {
public:
    virtual ~Strategy() = default;

    /// Nothing when there is no more to try. Call tell() or exclude() before the next ask().
    virtual std::optional<Configuration> ask() = 0;
    /// As ask(), but it may settle for a less promising configuration that is ready.
    virtual std::optional<Configuration> askPreferring(const IsReady& /*isReady*/) { return ask(); }
    /// No time means that it failed. A resumed search first tells all its earlier trials, without asking.
    virtual void tell(const Configuration& configuration, std::optional<double> time) = 0;
    /// The configuration turned out not to belong to the space. It was no trial, and says nothing about the
    /// others.
    virtual void exclude(const Configuration& configuration) = 0;

    /// Best guesses at what later calls of ask() will return, the likeliest first, so that those
    /// configurations can be compiled meanwhile. Calling this does not change what ask() returns.
    virtual std::vector<Configuration> upcoming(std::size_t most) = 0;
};

/// The times of a like search: on another device, at another size, or before an edit.
struct Prior {
    /// In any unit, and infinite for a failure. At least one is finite.
    std::map<Configuration, double> times;
    /// The axes that it says nothing of. They are 0 in its configurations.
    std::vector<std::size_t> absentAxes;
};

/// The space must outlive it, and must be listed for an exhaustive search. Only bayes heeds the priors.
std::unique_ptr<Strategy> makeStrategy(const std::string& name, const Space& space, std::uint64_t seed,
                                       std::vector<Prior> priors = {});

} // namespace vkdyno
