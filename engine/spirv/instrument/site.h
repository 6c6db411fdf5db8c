#pragma once

#include "base/error.h"
#include "data/scalar.h"

#include <vector>

namespace vkdyno {

struct ByteRun {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
};

/// A place in a shader at which instrumented code tests or logs something.
struct Site {
    enum class Kind {
        // These are out of bounds.
        Index,
        Descriptor,
        Bytes,
        Address,
        Coordinate,
        Level,

        Unwritten,
        Nan,
        LoopCut,
        Runaway,
        Print,

        // These are logged.
        Access,
        Barrier,
        SubgroupBarrier,
        Fence,
        Block,
    };

    /// `Own` is what only one invocation sees, and push constants.
    enum class Memory { Own, Shared, Buffer, Addressed, Image, TexelBuffer };

    /// The memory whose earlier accesses it makes available, as masks of SPIR-V's memory semantics.
    struct Release {
        std::uint32_t toSubgroup = 0;
        std::uint32_t toWorkgroup = 0;
        std::uint32_t toDevice = 0;
    };

    /// Into a member or an element.
    struct Step {
        /// As ".mass" or "[]". Empty for a member that need not be named.
        std::string text;
        std::uint32_t offset = 0;
        /// 0 unless an offset tells the element's index.
        std::uint32_t stride = 0;
    };

    struct Argument {
        ScalarType type = ScalarType::Uint32;
        std::uint32_t components = 1;
    };

    Kind kind = Kind::Access;
    /// Empty if the module has no lines.
    Location where;
    /// As "%41 of main", for a module without lines.
    std::string instruction;
    /// The index of that instruction in the module.
    std::size_t place = 0;
    /// For Scrutiny::Counts, the counter of the blocks that it is in.
    std::uint32_t counter = 0;

    /// Empty if only the slot tells.
    std::string variable;
    Memory memory = Memory::Own;
    bool reads = false;
    bool writes = false;
    /// For an atomic access, whether it is atomic beyond its workgroup.
    std::optional<bool> atomicForDevice;
    /// Whether its records hold a hash of the value, or its NaNs a tag.
    bool hasValue = false;
    /// What it touches, from a record's offset. Empty for a texel.
    std::vector<ByteRun> runs;
    /// For a cooperative matrix, how often the runs repeat.
    std::uint32_t rows = 1;
    /// From the variable to what it touches, as far as that is known; for an index, to the array.
    std::vector<Step> path;
    /// Of a coordinate.
    std::uint32_t axis = 0;

    Release release;

    std::string format;
    std::vector<Argument> arguments;

    bool isOutOfBounds() const { return kind <= Kind::Level; }
};

} // namespace vkdyno
