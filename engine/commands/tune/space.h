#pragma once

#include "records/record.h"

#include <functional>
#include <random>

namespace vkdyno {

/// The value chosen on each axis, by index. It is a workload's Configuration if the axes are its parameters.
using Configuration = std::vector<std::uint32_t>;
/// Whether a configuration could be tried without waiting for its shaders.
using IsReady = std::function<bool(const Configuration&)>;

/// A parameter, with the values that it can take in the order in which the user listed them.
struct SpaceAxis {
    struct Value {
        /// As a table has it: a number, or text such as "16x8" or "CLAMP".
        Cell cell;
        /// One for a number, several for a vector such as a local size, none for other text.
        std::vector<double> numbers;
    };

    std::string name;
    std::vector<Value> values;
};

/// One of several equal parts of a space. Both count from 1.
struct Shard {
    std::uint64_t index = 1;
    std::uint64_t count = 1;
};

/// The configurations that a search may try: a list, or a product of the axes under a rule. A product that is
/// too large to list is sampled.
class Space {
public:
    enum class Exclusion { None, Invalid, Slow };
    using Rule = std::function<Exclusion(const Configuration&)>;

    /// For a sampled space, the counts are estimates.
    struct Counts {
        double combinations = 0;
        double invalid = 0;
        double slow = 0;
        /// What is left, in this shard.
        double allowed = 0;
    };

    /// It is listed, the last axis varying fastest, if it has at most `mostListed` combinations. Its start is
    /// the first value of every axis.
    static Space product(std::vector<SpaceAxis> axes, Rule rule, std::uint64_t mostListed, Shard shard = {});
    /// The configurations must all differ. It has no start.
    static Space list(std::vector<SpaceAxis> axes, std::vector<Configuration> configurations,
                      Shard shard = {});

    const std::vector<SpaceAxis>& axes() const { return axes_; }
    const Counts& counts() const { return counts_; }
    /// What a search begins with, if the space has a start and allows it.
    const std::optional<Configuration>& start() const { return start_; }

    bool isListed() const { return !rule_; }
    /// Empty unless it is listed.
    const std::vector<Configuration>& configurations() const { return listed_; }
    /// In a sampled space this evaluates the rule, which takes some microseconds and belongs to one thread.
    bool allows(const Configuration& configuration) const;
    /// Any allowed configuration, each as likely; nothing if many tries find none.
    std::optional<Configuration> draw(std::mt19937_64& generator) const;

    /// A column for each axis.
    Row columnsOf(const Configuration& configuration) const;

private:
    Configuration anyCombination(std::mt19937_64& generator) const;
    bool isInShard(const Configuration& configuration) const;
    void keepShardOfList();

    std::vector<SpaceAxis> axes_;
    Counts counts_;
    std::optional<Configuration> start_;
    std::vector<Configuration> listed_;
    /// Indices into the list, in the order of their configurations.
    std::vector<std::uint32_t> sorted_;
    /// Only a sampled space keeps it.
    Rule rule_;
    Shard shard_;
};

} // namespace vkdyno
