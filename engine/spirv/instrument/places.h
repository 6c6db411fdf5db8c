#pragma once

#include "spirv/instrument/memory_layout.h"
#include "spirv/instrument/runtime.h"

namespace vkdyno::rewriting {

/// A test that an access must pass.
struct Bound {
    Site::Kind kind = Site::Kind::Index;
    Value isKept;
    Value index;
    Value limit;
    std::uint32_t axis = 0;
    /// How many steps of the path lead to what is indexed.
    std::size_t depth = 0;
};

/// Where a pointer points, or which image a handle stands for.
struct Place {
    /// The variable, the memory, and the path from the variable.
    Site site;
    LaidOut pointee;
    Value slot;
    Value offset;
    /// What may be true of the slot.
    InstrumentOptions::Slots slots;
    /// The indices that led here are 0 where they broke these, so the pointer itself is harmless.
    std::vector<Bound> bounds;
    /// The address that an address was worked out from.
    Id root = 0;
    /// Whether the next index chooses among descriptors.
    bool isDescriptorArray = false;
    /// Whether the site's path has all the steps so far.
    bool isNamed = true;
    /// For a texel, its bytes.
    std::optional<Value> texelBytes;
    /// The offset of a texel holds only at its image's first level.
    std::optional<Value> isAtFirstLevel;
};

/// Follows pointers and handles from their variables, and guards the indices on the way.
class Places {
public:
    explicit Places(Runtime& runtime);

    /// Nothing if it is neither a pointer nor a handle, or if it cannot be followed.
    std::optional<Place> of(Id id);
    /// Whether the id points to what other invocations see too.
    bool isVisible(Id id) const;
    void set(Id id, Place place) { known_.insert_or_assign(id, std::move(place)); }

    /// Writes an OpAccessChain or one of its kin.
    void writeChain(Instruction chain);
    /// Before a call: tells the function where its arguments point.
    void passArguments(const Instruction& call);

    /// Adds the tests of a texel's coordinates, and finds its offset. `operands` are SPIR-V's image operands.
    void moveToTexel(Place& place, Id imageType, Id coordinate, std::span<const Id> operands);

    /// Counts a fault if one of its bounds is broken, and returns whether none is.
    Value test(const Place& place);

private:
    Place placeOfVariable(Id variable, Id pointerType);
    Place blank(Id id, Id pointerType);
    void stepToMember(Place& place, std::uint32_t member);
    void step(Place& place, Id& index);
    void keepBelow(Place& place, Site::Kind kind, Id& index, Value& word, Value limit);
    /// The variables through which a parameter gets its slot and its offset.
    std::pair<Id, Id> carriersOf(Id parameter);

    Runtime& runtime_;
    Editor& editor_;
    const SpirvModule& module_;
    std::map<Id, Place> known_;
    std::map<Id, std::pair<Id, Id>> carriers_;
    /// What may be true of any slot.
    InstrumentOptions::Slots anySlot_{.bytes = 0};
};

} // namespace vkdyno::rewriting
