#include "check/hazards/hazard_text.h"

#include "compile/front_ends.h"
#include "data/files.h"
#include "spirv/spirv.h"

#include <QRegularExpression>

namespace vkdyno {
namespace {

std::string verbOf(const Site& site) {
    return site.atomicForDevice ? (site.writes ? "atomically changes" : "atomically reads")
           : site.writes        ? "writes"
           : site.reads         ? "reads"
                                : "points into";
}

/// With as few axes as it needs, but at least `axes`.
std::string pointText(const Extent& point, std::size_t axes) {
    axes = std::max<std::size_t>(axes, point[2] > 0 ? 3 : point[1] > 0 ? 2 : 1);
    return axes == 1 ? std::to_string(point[0])
                     : fmt::format("({})", fmt::join(std::span(point).first(axes), ", "));
}

/// A huge number is most likely a negative one.
std::int64_t signedIfHuge(std::uint32_t index, std::uint32_t limit) {
    return limit <= INT32_MAX ? std::int64_t{static_cast<std::int32_t>(index)} : std::int64_t{index};
}

std::string timesText(std::uint32_t count) {
    return count == 0 ? "never" : count == 1 ? "once" : fmt::format("{} times", count);
}

} // namespace

std::string placeOf(const Site& site) {
    return site.where.line > 0
               ? fmt::format("{}:{}", Path(site.where.file).filename().string(), site.where.line)
               : site.instruction;
}

HazardWriter::HazardWriter(const GuardedPlan& guarded, std::size_t table)
    : plan_(guarded.plan()), table_(guarded.tables().at(table)),
      code_(*guarded.codes()[table_.kernel].instrumented),
      localSize_(plan_.kernels[table_.kernel].module->reflection.localSize),
      lanes_(guarded.lanesOf(table_.kernel)) {}

std::string HazardWriter::remarkOnSubgroups(bool isRace) const {
    const Spirv code(plan_.kernels[table_.kernel].module->words, {});
    return !contains(code.capabilities(), spv::CapabilityGroupNonUniform)
               ? ""
               : fmt::format("; subgroups have {} lanes here{}", lanes_,
                             isRace ? ", and of their operations only subgroupBarrier() orders memory" : "");
}

std::string HazardWriter::remarkOnGuard(const Site& site) const {
    static const QRegularExpression conditional(R"(\?|&&|\|\|)");
    const bool isSuspect = site.reads &&
                           isHlslForGlslang(plan_.problem.workload->stages[table_.stage].compile) &&
                           isFile(site.where.file) &&
                           QString::fromStdString(readText(site.where.file, {}))
                               .split('\n')
                               .value(site.where.line - 1)
                               .contains(conditional);
    return isSuspect
               ? "; glslang runs both sides of ?:, && and ||, so guard it with 'if', or compile with dxc"
               : "";
}

std::string HazardWriter::who(std::uint32_t invocation, const std::optional<Extent>& group) const {
    const Extent local{invocation % localSize_[0], invocation / localSize_[0] % localSize_[1],
                       invocation / localSize_[0] / localSize_[1]};
    return fmt::format("invocation {}{}",
                       pointText(local, localSize_[2] > 1   ? 3
                                        : localSize_[1] > 1 ? 2
                                                            : 1),
                       group ? " of workgroup " + pointText(*group, localSize_[1] > 1 ? 2 : 1) : "");
}

const DataPlan* HazardWriter::dataIn(std::uint32_t slot) const {
    return slot < table_.slots.size() && table_.slots[slot] ? &plan_.data[*table_.slots[slot]] : nullptr;
}

std::string HazardWriter::variableOf(const Site& site, std::uint32_t slot) const {
    if (!site.variable.empty() || site.memory == Site::Memory::Own) {
        return site.variable;
    }
    return slot >= table_.slots.size() ? code_.shared.at(slot - table_.slots.size()).name
           : dataIn(slot)              ? dataIn(slot)->name
                                       : "";
}

std::string HazardWriter::elementOf(const Site& site, std::uint32_t slot, std::uint32_t offset) const {
    std::string name = variableOf(site, slot);
    name = name.empty() ? "a variable" : name;
    const DataPlan* data = dataIn(slot);
    if (site.memory == Site::Memory::Image) {
        const Extent& size = data->image->size;
        const std::uint32_t texel = offset / data->image->format->texelBytes;
        return fmt::format("{} at {}", name,
                           pointText({texel % size[0], texel / size[0] % size[1], texel / size[0] / size[1]},
                                     data->image->type.axes()));
    }
    if (site.memory == Site::Memory::TexelBuffer) {
        return fmt::format("{}[{}]", name, offset / data->shape.format->texelBytes);
    }
    if (site.path.empty() && (offset > 0 || site.memory == Site::Memory::Addressed)) {
        return fmt::format("byte {} of {}", offset, name);
    }
    for (const Site::Step& step : site.path) {
        offset -= step.offset;
        name += step.stride > 0 ? fmt::format("[{}]", offset / step.stride) : step.text;
        offset = step.stride > 0 ? offset % step.stride : offset;
    }
    return name;
}

Hazard HazardWriter::at(HazardKind kind, const Site& site, std::uint32_t slot) const {
    const Stage& stage = plan_.problem.workload->stages[table_.stage];
    return {.kind = kind,
            .stage = stage.name,
            .where = site.where.line > 0 ? site.where : Location{stage.compile.shader},
            .variable = variableOf(site, slot),
            .text = site.instruction.empty() ? "" : fmt::format("at {}, ", site.instruction)};
}

std::string HazardWriter::boundBroken(const Site& site, const trace::Tally& tally) const {
    std::string name = variableOf(site, tally.slot);
    name = name.empty() ? "a variable" : name;
    for (const Site::Step& step : site.kind == Site::Kind::Index ? site.path : std::vector<Site::Step>()) {
        name += step.text;
    }
    const std::int64_t index = signedIfHuge(tally.index, tally.limit);
    switch (site.kind) {
    case Site::Kind::Descriptor:
        return fmt::format("takes descriptor {} of {}, which has {}", index, name, tally.limit);
    case Site::Kind::Bytes:
        return fmt::format("{} {} up to byte {}, and it has {}", verbOf(site), name, tally.index,
                           tally.limit);
    case Site::Kind::Address:
        return tally.limit == 0 ? fmt::format("{} at an address that lies in none of the data", verbOf(site))
                                : fmt::format("{} {} through an address at byte {}, and it has {}",
                                              verbOf(site), name, index, tally.limit);
    case Site::Kind::Coordinate:
        return fmt::format("{} {} at {} = {}, where its size is {}", verbOf(site), name, "xyz"[site.axis],
                           index, tally.limit);
    case Site::Kind::Level:
        return fmt::format("{} level {} of {}, which has {}", verbOf(site), index, name, tally.limit);
    default:
        return fmt::format("{} {} at index {}, where its length is {}", verbOf(site), name, index,
                           tally.limit);
    }
}

Hazard HazardWriter::ofTally(const Site& site, const trace::Tally& tally) const {
    Hazard hazard = at(site.isOutOfBounds()           ? HazardKind::OutOfBounds
                       : site.kind == Site::Kind::Nan ? HazardKind::Nan
                                                      : HazardKind::Uninitialised,
                       site, tally.slot);
    hazard.count = tally.count;
    hazard.text += who(tally.invocation, tally.group) + " ";
    if (site.kind == Site::Kind::Nan) {
        hazard.severity = Hazard::Severity::Warning;
        hazard.text += "makes a NaN from operands that have none";
    } else if (site.kind == Site::Kind::Unwritten) {
        hazard.text += fmt::format("{} {}, which nothing has written", verbOf(site),
                                   elementOf(site, tally.slot, tally.index));
    } else {
        const bool isBound = site.kind != Site::Kind::Descriptor &&
                             (site.memory == Site::Memory::Buffer || site.memory == Site::Memory::Image ||
                              site.memory == Site::Memory::TexelBuffer);
        hazard.text += boundBroken(site, tally);
        hazard.isThroughAddress = site.kind == Site::Kind::Address;
        hazard.variable = site.kind == Site::Kind::Address && tally.limit == 0 ? "" : hazard.variable;
        // Outside an image, a read only gives an undefined value.
        hazard.mayHarmDevice = site.kind != Site::Kind::Coordinate || site.writes;
        if (isBound && plan_.problem.workload->robustAccess) {
            hazard.severity = Hazard::Severity::Note;
            hazard.text += ", which only robust access makes safe";
        }
        hazard.text += remarkOnGuard(site) + remarkOnSubgroups(false);
    }
    return hazard;
}

Hazard HazardWriter::ofConflict(const Conflict& conflict, const DispatchLog& log,
                                const GroupSample& sample) const {
    // A race is listed at its write.
    const bool isLaterFirst = !log.siteAt(conflict.earlier).writes;
    const std::uint32_t first = isLaterFirst ? conflict.later : conflict.earlier;
    const std::uint32_t second = isLaterFirst ? conflict.earlier : conflict.later;
    const trace::Record& own = log.records[first];
    const trace::Record& other = log.records[second];
    const Site& site = log.siteAt(first);
    const Site& otherSite = log.siteAt(second);
    Hazard hazard =
        at(conflict.kind == Conflict::Kind::Unwritten ? HazardKind::Uninitialised : HazardKind::Race, site,
           own.slot);
    const std::string element = elementOf(site, own.slot, own.offset);
    hazard.count = conflict.count;
    hazard.text +=
        fmt::format("{} {} {}", who(own.invocation, sample.groupAt(own.rank)), verbOf(site), element);
    if (conflict.kind == Conflict::Kind::Unwritten) {
        hazard.text += ", which nothing has written";
        return hazard;
    }
    const std::string otherElement = elementOf(otherSite, other.slot, other.offset);
    hazard.other = otherSite.where;
    hazard.text +=
        fmt::format(", and {} {} {} at {}",
                    who(other.invocation,
                        own.rank == other.rank ? std::nullopt : std::optional(sample.groupAt(other.rank))),
                    verbOf(otherSite), otherElement == element ? "it" : otherElement, placeOf(otherSite));
    if (conflict.kind == Conflict::Kind::SameValue) {
        hazard.severity = Hazard::Severity::Note;
        hazard.text += ", with the same value";
    } else if (site.atomicForDevice && otherSite.atomicForDevice) {
        hazard.text += ", but the scope of an atomic ends at its workgroup";
    } else if (conflict.hasBarrierBetween) {
        hazard.text += fmt::format(", and the barrier between them does not order {}",
                                   site.memory == Site::Memory::Shared ? "shared memory"
                                   : site.runs.empty() ? "images; put memoryBarrierImage() before it"
                                                       : "buffers; put memoryBarrierBuffer() before it");
    } else {
        hazard.text +=
            ", with nothing to order the two" + (own.rank == other.rank ? remarkOnSubgroups(true) : "");
    }
    return hazard;
}

Hazard HazardWriter::ofBarrier(const Site& site) const {
    Hazard hazard = at(HazardKind::Barrier, site, 0);
    hazard.text += "the invocations of a workgroup do not all reach this barrier together";
    hazard.mayHarmDevice = true;
    return hazard;
}

void HazardWriter::addExample(Hazard& barrier, std::uint32_t site, const DispatchLog& log,
                              const GroupSample& sample) const {
    std::map<std::uint32_t, std::vector<std::uint32_t>> arrivals;
    for (const trace::Record& record : log.records) {
        if (record.site == site) {
            ++arrivals.try_emplace(record.rank, log.invocationsInGroup).first->second[record.invocation];
        }
    }
    for (const auto& [rank, counts] : arrivals) {
        const auto most = std::ranges::max_element(counts);
        const auto fewest = std::ranges::min_element(counts);
        if (*most == *fewest) {
            continue;
        }
        if (!barrier.count) {
            barrier.text +=
                fmt::format(": {} does {}, and {} {}",
                            who(static_cast<std::uint32_t>(most - counts.begin()), sample.groupAt(rank)),
                            timesText(*most), who(static_cast<std::uint32_t>(fewest - counts.begin()), {}),
                            timesText(*fewest));
        }
        barrier.count = barrier.count.value_or(0) + 1;
    }
}

} // namespace vkdyno
