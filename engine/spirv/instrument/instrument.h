#pragma once

#include "data/descriptor.h"
#include "spirv/instrument/site.h"

#include <array>
#include <map>
#include <set>

namespace vkdyno {

/// What instrumented code looks for.
enum class Scrutiny {
    /// Nothing but loops that were cut short, so that the code stays as it was.
    Loops,
    /// Whether there is any access out of bounds. It leaves those out, as do all below. It adds few branches,
    /// so it is quick to compile and to run.
    AnyStray,
    /// Each access out of bounds, with its place.
    Bounds,
    Nans,
    /// All that races, uninitialised reads and barriers need, and debugPrintfEXT.
    Whole,
    /// No faults, but how often each block runs, the bytes that are touched, and a sample of the accesses.
    Counts,
};

struct InstrumentOptions {
    /// What is true of some dispatch that has the kernel.
    struct Slots {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        /// The flags of trace::table.
        std::uint32_t flags = 0;
        /// Of the smallest.
        std::uint64_t bytes = UINT64_MAX;

        auto operator<=>(const Slots&) const = default;
    };

    Scrutiny scrutiny = Scrutiny::Whole;
    std::map<BindingPoint, Slots> bindings;
    /// The data that has addresses. Its slots are the table's last.
    Slots addressed;
    /// For a device that ends long loops in silence.
    bool watchesLoops = false;
    bool hasBallots = false;
    /// An invocation that passes through loops more often than this leaves them all. 0 for no limit.
    std::uint32_t mostIterations = 0;

    auto operator<=>(const InstrumentOptions&) const = default;
};

struct Instrumented {
    struct SharedVariable {
        std::string name;
        /// Shared blocks all lie over one another.
        bool isBlock = false;
        bool isInitialised = false;
    };

    std::vector<std::uint32_t> words;
    BindingPoint table;
    BindingPoint trace;
    /// Site n is sites[n - 1].
    std::vector<Site> sites;
    /// Their slots follow the table's.
    std::vector<SharedVariable> shared;

    /// What it does not watch: each kind of thing, with the first site of that kind.
    std::map<std::string, Site> uncovered;
    /// Whether it writes buffers or images without marks, and shared memory without records.
    bool hasUnseenWrites = false;
    bool hasUnseenSharedWrites = false;

    /// For Scrutiny::Counts: by its label, the counter of each block. Blocks that run equally often share
    /// one.
    std::map<std::uint32_t, std::uint32_t> counterOfBlock;
    std::uint32_t counters = 0;
    /// The slots that it reads, and those that it writes, at places that it cannot tell.
    std::array<std::set<std::uint32_t>, 2> untold;
};

/// Rewrites a specialised module, which then needs a table and a trace as trace_format.h describes them.
/// Throws a std::exception if it cannot.
Instrumented instrument(const std::vector<std::uint32_t>& words, const std::string& entry,
                        const InstrumentOptions& options);

} // namespace vkdyno
