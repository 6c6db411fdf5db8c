#include "spirv/instrument/places.h"

#include <ranges>

namespace vkdyno::rewriting {
namespace {

using Kind = SpirvType::Kind;
using Memory = Site::Memory;

const Instruction* imageTypeIn(const SpirvModule& module, Id type) {
    while (module.type(type).kind != Kind::Image && module.type(type).element != 0) {
        type = module.type(type).element;
    }
    return module.type(type).kind == Kind::Image ? module.definition(type) : nullptr;
}

Memory memoryOf(const SpirvModule& module, Id pointerType) {
    const SpirvType& pointer = module.type(pointerType);
    switch (pointer.storage) {
    case spv::StorageClassWorkgroup:
        return Memory::Shared;
    case spv::StorageClassStorageBuffer:
    case spv::StorageClassUniform:
        return Memory::Buffer;
    case spv::StorageClassPhysicalStorageBuffer:
        return Memory::Addressed;
    case spv::StorageClassImage:
        return Memory::Image;
    case spv::StorageClassUniformConstant:
        if (const Instruction* image = imageTypeIn(module, pointer.element)) {
            return (*image)[2] == spv::DimBuffer ? Memory::TexelBuffer : Memory::Image;
        }
        return Memory::Own;
    default:
        return Memory::Own;
    }
}

} // namespace

Places::Places(Runtime& runtime) : runtime_(runtime), editor_(runtime.editor()), module_(editor_.module()) {
    for (const auto& [point, slots] : runtime.options().bindings) {
        anySlot_.flags |= slots.flags;
    }
}

bool Places::isVisible(Id id) const {
    const SpirvType& type = module_.typeOf(id);
    return type.kind == Kind::Pointer && memoryOf(module_, module_.typeIdOf(id)) != Memory::Own;
}

Place Places::blank(Id id, Id pointerType) {
    return {{.variable = module_.name(id), .memory = memoryOf(module_, pointerType)},
            {module_, module_.type(pointerType).element},
            editor_.number(0),
            editor_.number(0),
            anySlot_};
}

Place Places::placeOfVariable(Id variable, Id pointerType) {
    Place place = blank(variable, pointerType);
    const InstrumentOptions& options = runtime_.options();
    if (const auto binding = module_.decoration(variable, spv::DecorationBinding)) {
        place.slots = options.bindings.at(
            {module_.decoration(variable, spv::DecorationDescriptorSet).value_or(0), *binding});
        place.slot = editor_.number(place.slots.first);
        place.isDescriptorArray = place.pointee.type().isArray();
    } else if (place.site.memory == Memory::Shared) {
        std::vector<Instrumented::SharedVariable>& shared = runtime_.result().shared;
        place.slots.bytes = place.pointee.extent();
        place.slot = editor_.number(options.addressed.first + options.addressed.count +
                                    static_cast<std::uint32_t>(shared.size()));
        shared.push_back({place.site.variable,
                          module_.decoration(place.pointee.typeId(), spv::DecorationBlock).has_value(),
                          module_.definition(variable)->operands.size() > 3});
    }
    return place;
}

std::pair<Id, Id> Places::carriersOf(Id parameter) {
    if (!carriers_.contains(parameter)) {
        carriers_[parameter] = {runtime_.ownWord(), runtime_.ownWord()};
    }
    return carriers_[parameter];
}

std::optional<Place> Places::of(Id id) {
    if (const auto found = known_.find(id); found != known_.end()) {
        return found->second;
    }
    const Id type = module_.typeIdOf(id);
    if (module_.type(type).kind != Kind::Pointer || module_.type(type).element == 0) {
        return std::nullopt;
    }
    const std::uint32_t op = module_.definition(id)->op;
    if (op == spv::OpVariable) {
        return known_.emplace(id, placeOfVariable(id, type)).first->second;
    }
    Place place = blank(id, type);
    if (place.site.memory == Memory::Addressed) {
        place.site.variable.clear();
        place.isNamed = false;
        place.slots = runtime_.options().addressed;
        place.root = id;
    } else if (op == spv::OpFunctionParameter && place.site.memory != Memory::Own) {
        place.site.variable.clear();
        place.isNamed = false;
        place.slot = runtime_.load(carriersOf(id).first);
        place.offset = runtime_.load(carriersOf(id).second);
        place.isDescriptorArray =
            place.pointee.type().isArray() && module_.type(type).storage == spv::StorageClassUniformConstant;
    } else if (place.site.memory != Memory::Own) {
        return std::nullopt;
    }
    return place;
}

void Places::passArguments(const Instruction& call) {
    const Ids& parameters = module_.functions().at(call[2]).parameters;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const Id argument = call[3 + index];
        if (module_.typeOf(argument).kind != Kind::Pointer || module_.typeOf(argument).isAddress()) {
            continue;
        }
        const std::optional<Place> place = of(argument);
        if (!place) {
            throw std::invalid_argument("it passes a function a pointer that it chooses as it runs");
        }
        test(*place);
        if (place->site.memory != Memory::Own) {
            runtime_.store(carriersOf(parameters[index]).first, place->slot);
            runtime_.store(carriersOf(parameters[index]).second, place->offset);
        }
    }
}

void Places::keepBelow(Place& place, Site::Kind kind, Id& index, Value& word, Value limit) {
    const Value isKept = word < limit;
    if (isKept.known() == 1U) {
        return;
    }
    place.bounds.push_back({kind, isKept, word, limit, 0, place.site.path.size()});
    word = choose(isKept, word, 0U);
    if (module_.decoration(index, spv::DecorationNonUniform) && !word.known()) {
        editor_.decorate({word.id, spv::DecorationNonUniform});
    }
    index = word.id;
}

void Places::stepToMember(Place& place, std::uint32_t member) {
    const LaidOut outer = std::exchange(place.pointee, place.pointee.member(member));
    place.offset = place.offset + outer.offsetOf(member);
    if (!place.isNamed) {
        return;
    }
    Site& site = place.site;
    const std::string name = module_.name(outer.typeId(), member);
    // The members of a block without a name are variables themselves.
    const bool isVariable = site.variable.empty() && site.path.empty() && !name.empty();
    site.variable = isVariable ? name : site.variable;
    site.path.push_back({isVariable || outer.type().members.size() == 1 ? ""
                         : name.empty()                                 ? fmt::format(".member_{}", member)
                                                                        : "." + name,
                         outer.offsetOf(member)});
}

void Places::step(Place& place, Id& index) {
    const LaidOut outer = place.pointee;
    Site& site = place.site;
    if (outer.type().kind == Kind::Struct) {
        stepToMember(place, static_cast<std::uint32_t>(module_.constant(index).front()));
        return;
    }
    place.pointee = outer.element();
    if (!outer.length() && outer.type().kind != Kind::RuntimeArray) {
        return;
    }
    Value word = editor_.word(index);
    if (std::exchange(place.isDescriptorArray, false)) {
        const std::uint32_t count = place.slots.count == 0 ? outer.length().value_or(1) : place.slots.count;
        keepBelow(place, Site::Kind::Descriptor, index, word,
                  editor_.number(std::min(count, outer.length().value_or(count))));
        place.slot = place.slot + word;
        site.path.insert(site.path.end(), place.isNamed ? 1 : 0, {"[]"});
        return;
    }
    if (outer.length()) {
        keepBelow(place, Site::Kind::Index, index, word, editor_.number(*outer.length()));
    } else if (site.memory == Memory::Buffer) {
        const Value bytes = runtime_.ofSlot(place.slot, 0);
        keepBelow(place, Site::Kind::Index, index, word,
                  choose(place.offset < bytes, (bytes - place.offset - 1U) / outer.stride() + 1U, 0U));
    }
    Site::Step element{"[]"};
    if (site.memory == Memory::Shared || site.memory == Memory::Buffer) {
        element.stride = outer.stride();
        place.offset = place.offset + word * element.stride;
        // The columns of a row-major matrix interleave, so no division tells them apart.
        place.isNamed = place.isNamed && place.pointee.extent() <= element.stride;
    }
    site.path.insert(site.path.end(), place.isNamed ? 1 : 0, element);
}

void Places::writeChain(Instruction chain) {
    std::optional<Place> place = of(chain[2]);
    const bool stepsPointer = chain.op == spv::OpPtrAccessChain || chain.op == spv::OpInBoundsPtrAccessChain;
    if (place && (!stepsPointer || place->site.memory == Memory::Addressed)) {
        for (std::size_t operand = stepsPointer ? 4 : 3; operand < chain.operands.size(); ++operand) {
            step(*place, chain.operands[operand]);
        }
        set(chain[1], std::move(*place));
    }
    editor_.add(std::move(chain));
}

void Places::moveToTexel(Place& place, Id imageType, Id coordinate, std::span<const Id> operands) {
    const Instruction& image = *imageTypeIn(module_, imageType);
    const std::uint32_t dimensions = image[2] == spv::Dim3D                                 ? 3
                                     : image[2] == spv::Dim1D || image[2] == spv::DimBuffer ? 1
                                                                                            : 2;
    Editor::Values at = editor_.wordsOf(coordinate, module_.typeIdOf(coordinate));
    at.resize(
        std::min<std::size_t>(at.size(), dimensions + (image[4] != 0 || image[2] == spv::DimCube ? 1 : 0)));
    const std::uint32_t mask = operands.empty() ? 0 : operands[0];
    std::size_t next = 1;
    Value level = editor_.number(0);
    if ((mask & spv::ImageOperandsLodMask) != 0) {
        level = editor_.word(operands[next++]);
        const Value levels = runtime_.ofSlot(place.slot, 7);
        place.bounds.push_back({Site::Kind::Level, level < levels, level, levels});
        level = level & 31U;
    }
    if ((mask & (spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask)) != 0) {
        const Editor::Values shift = editor_.wordsOf(operands[next], module_.typeIdOf(operands[next]));
        std::ranges::transform(shift, at, at.begin(), [](Value by, Value from) { return from + by; });
    }
    Value step = editor_.number(1);
    for (std::uint32_t axis = 0; axis < at.size(); ++axis) {
        Value side = runtime_.ofSlot(place.slot, 4 + axis);
        if (axis < dimensions && level.known() != 0U) {
            side = choose((side >> level) == 0U, 1U, side >> level);
        }
        const bool isIndex = place.site.memory == Memory::TexelBuffer;
        place.bounds.push_back(
            {isIndex ? Site::Kind::Index : Site::Kind::Coordinate, at[axis] < side, at[axis], side, axis});
        place.offset = place.offset + at[axis] * step;
        step = step * side;
    }
    place.texelBytes = runtime_.ofSlot(place.slot, 3);
    place.offset = place.offset * *place.texelBytes;
    place.isAtFirstLevel = level == 0U;
}

Value Places::test(const Place& place) {
    Value isKept = editor_.truth(true);
    Value site = editor_.number(0);
    Value index = site;
    Value limit = site;
    // The first bound that is broken is the cause.
    for (const Bound& bound : place.bounds | std::views::reverse) {
        Site described = place.site;
        described.kind = bound.kind;
        described.axis = bound.axis;
        described.path.resize(bound.depth);
        const Value isLater = site.known() == 0U ? editor_.truth(false) : bound.isKept;
        site = choose(isLater, site, runtime_.addSite(std::move(described)));
        index = choose(isLater, index, bound.index);
        limit = choose(isLater, limit, bound.limit);
        isKept = isKept && bound.isKept;
    }
    runtime_.fault(!isKept, site, index, limit, place.slot);
    return isKept;
}

} // namespace vkdyno::rewriting
