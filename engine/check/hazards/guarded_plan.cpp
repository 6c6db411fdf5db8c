#include "check/hazards/guarded_plan.h"

#include "base/names.h"
#include "spirv/validation.h"

namespace vkdyno {
namespace {

using trace::Quad;
namespace table = trace::table;

constexpr std::uint32_t wordBits = 32;
/// Of a stage with more dispatches, the first and the last are logged.
constexpr std::size_t firstFollowed = 48;
constexpr std::size_t lastFollowed = 16;

std::uint32_t clamped(std::uint64_t number) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(number, UINT32_MAX));
}

Bytes bytesOf(const std::vector<Quad>& quads) {
    const auto bytes = std::as_bytes(std::span(quads));
    return {bytes.begin(), bytes.end()};
}

bool usesAddresses(const Kernel& kernel) {
    return contains(Spirv(kernel.module->words, {}).capabilities(),
                    spv::CapabilityPhysicalStorageBufferAddresses);
}

Instrumented validlyInstrumented(const Module& module, const InstrumentOptions& options) {
    Instrumented instrumented = instrument(module.words, module.entry, options);
    if (const std::string problem = Validation::of(Spirv(instrumented.words, {})).problem; !problem.empty()) {
        throw std::invalid_argument("the instrumented code is not valid: " + problem);
    }
    return instrumented;
}

void requireRoom(const BoundKernel& bound, const InstrumentOptions& options, const DeviceProfile& device) {
    const auto countOf = [&](DescriptorKind kind) {
        return std::ranges::count(bound.descriptors, kind, &DescriptorPlan::kind);
    };
    const std::uint64_t quads = table::slots + 2ULL * (options.addressed.first + options.addressed.count);
    if (quads * sizeof(Quad) > std::min<std::uint64_t>(device.maxUniformBufferBytes, 1U << 20U) ||
        std::cmp_greater_equal(countOf(DescriptorKind::StorageBuffer), device.maxStorageBuffers) ||
        std::cmp_greater_equal(countOf(DescriptorKind::UniformBuffer), device.maxUniformBuffers)) {
        throw std::length_error("it has too many buffers or images to leave room for the check's own");
    }
}

} // namespace

GuardedPlan::GuardedPlan(const Plan& plain, Scrutiny scrutiny, const DeviceProfile& device)
    : scrutiny_(scrutiny), usualLanes_(device.subgroupSize), plan_(plain), codes_(plain.kernels.size()),
      options_(plain.kernels.size()) {
    for (std::size_t index = 0; index < plan_.data.size(); ++index) {
        addressed_.insert(addressed_.end(), plan_.data[index].addressed ? 1 : 0, index);
    }
    Marks marks = scrutiny == Scrutiny::Whole ? planMarks(device) : Marks();
    instrumentKernels(marks, device);
    dropMarksOfUnseenWrites(marks);
    addTables(marks);
    plan_.traceBytes = std::uint64_t{stateQuads_} * sizeof(Quad) + markWords_ * sizeof(std::uint32_t);
}

std::uint32_t GuardedPlan::censusOf(std::size_t table) {
    return 1 + trace::printingQuads + static_cast<std::uint32_t>(table) * trace::quadsIn<trace::Census>;
}

std::string GuardedPlan::whyUnguarded() const {
    for (const Code& code : codes_) {
        if (!code.instrumented || !code.instrumented->uncovered.empty()) {
            return code.instrumented
                       ? "the guards do not cover " + code.instrumented->uncovered.begin()->first
                       : code.whyPlain;
        }
    }
    return "";
}

GuardedPlan::Marks GuardedPlan::planMarks(const DeviceProfile& device) {
    std::set<std::size_t> writtenOtherwise;
    for (const Dispatch& dispatch : plan_.dispatches) {
        if (!dispatch.runsShader()) {
            writtenOtherwise.insert(
                plan_.memoryOf(dispatch.host ? dispatch.host->output : dispatch.transfer->to));
        }
    }
    const std::uint64_t mostWords =
        std::min(device.maxStorageBufferBytes / 2, device.memoryBytes / 16) / sizeof(std::uint32_t);
    Marks marks;
    for (std::size_t index = 0; index < plan_.data.size(); ++index) {
        const DataPlan& data = plan_.data[index];
        const std::size_t memory = plan_.memoryOf(index);
        if (!data.read || !data.isPoisoned() || marks.contains(memory)) {
            continue;
        }
        const std::uint64_t words = plan_.data[memory].shape.byteSize() / wordBits + 2;
        // A fill or a copy of all of it leaves nothing unwritten.
        if (writtenOtherwise.contains(memory) && !data.view) {
            continue;
        }
        if (writtenOtherwise.contains(memory) || markWords_ + words > mostWords) {
            unmarked_.insert(data.name);
        } else {
            marks[memory] = std::exchange(markWords_, markWords_ + words);
        }
    }
    return marks;
}

std::set<std::size_t> GuardedPlan::memoryWrittenBy(const BoundKernel& bound) const {
    const Reflection& reflection = plan_.kernels[bound.kernel].module->reflection;
    std::set<std::size_t> written;
    for (const DescriptorPlan& descriptor : bound.descriptors) {
        if (descriptor.data &&
            std::ranges::any_of(reflection.declarations, [&](const Declaration& declaration) {
                return declaration.point == descriptor.point && declaration.access.written;
            })) {
            written.insert(plan_.memoryOf(*descriptor.data));
        }
    }
    for (const std::size_t data : std::span(addressed_).first(options_[bound.kernel].addressed.count)) {
        if (plan_.data[data].written) {
            written.insert(plan_.memoryOf(data));
        }
    }
    return written;
}

std::uint32_t GuardedPlan::flagsOf(std::size_t data, const std::set<std::size_t>& written,
                                   const Marks& marks) const {
    const std::size_t memory = plan_.memoryOf(data);
    return (written.contains(memory) ? table::logsReads : 0) |
           (marks.contains(memory) ? table::marksWrites : 0) |
           (marks.contains(memory) && plan_.data[data].isPoisoned() ? table::needsMarks : 0);
}

void GuardedPlan::chooseOptions(std::size_t index, std::span<const BoundKernel* const> uses,
                                const Marks& marks, const DeviceProfile& device) {
    const Kernel& kernel = plan_.kernels[index];
    InstrumentOptions& options = options_[index];
    options = {.scrutiny = scrutiny_,
               .addressed = {.count = usesAddresses(kernel) ? clamped(addressed_.size()) : 0},
               .watchesLoops = device.cutsLongLoops && kernel.module->reflection.hasLoops,
               .hasBallots = device.features.contains("subgroupBallot"),
               .mostIterations = plan_.problem.workload->capture.value_or(Capture()).mostIterations};
    for (const BoundKernel* bound : uses) {
        const std::set<std::size_t> written = memoryWrittenBy(*bound);
        for (const DescriptorPlan& descriptor : bound->descriptors) {
            InstrumentOptions::Slots& slots = options.bindings[descriptor.point];
            slots.count = std::max(slots.count, descriptor.element + 1);
            slots.flags |= descriptor.data ? flagsOf(*descriptor.data, written, marks) : 0;
            slots.bytes = std::min<std::uint64_t>(
                slots.bytes, descriptor.data      ? plan_.data[*descriptor.data].shape.byteSize()
                             : descriptor.uniform ? plan_.uniforms[*descriptor.uniform].bytes.size()
                                                  : 0);
        }
        for (const std::size_t data : std::span(addressed_).first(options.addressed.count)) {
            options.addressed.flags |= flagsOf(data, written, marks);
        }
    }
    for (auto& [point, slots] : options.bindings) {
        slots.first = std::exchange(options.addressed.first, options.addressed.first + slots.count);
    }
}

void GuardedPlan::instrumentKernels(const Marks& marks, const DeviceProfile& device) {
    std::map<std::size_t, std::vector<const BoundKernel*>> usesOfKernel;
    for (const BoundKernel& bound : plan_.boundKernels) {
        usesOfKernel[bound.kernel].push_back(&bound);
    }
    // Stages that run one shader in the same way get the same code.
    std::map<std::tuple<std::vector<std::uint32_t>, std::string, InstrumentOptions>, Instrumented> made;
    for (const auto& [index, uses] : usesOfKernel) {
        try {
            chooseOptions(index, uses, marks, device);
            if (scrutiny_ == Scrutiny::Loops && !options_[index].watchesLoops) {
                continue;
            }
            requireRoom(*uses.back(), options_[index], device);
            const auto module = std::make_shared<Module>(*plan_.kernels[index].module);
            const std::tuple key(module->words, module->entry, options_[index]);
            if (!made.contains(key)) {
                made.emplace(key, validlyInstrumented(*module, options_[index]));
            }
            module->words = std::exchange(codes_[index].instrumented.emplace(made.at(key)).words, {});
            plan_.kernels[index].module = module;
        } catch (const std::logic_error& problem) {
            codes_[index].whyPlain = problem.what();
        }
    }
}

void GuardedPlan::dropMarksOfUnseenWrites(Marks& marks) {
    for (const BoundKernel& bound : plan_.boundKernels) {
        const std::optional<Instrumented>& code = codes_[bound.kernel].instrumented;
        for (const std::size_t memory :
             !code || code->hasUnseenWrites ? memoryWrittenBy(bound) : std::set<std::size_t>()) {
            if (marks.erase(memory) > 0) {
                unmarked_.insert(plan_.data[memory].name);
            }
        }
    }
}

std::size_t GuardedPlan::addTable(BoundKernel bound, std::size_t stage, bool isFollowed, const Marks& marks) {
    const InstrumentOptions& options = options_[bound.kernel];
    const std::set<std::size_t> written = memoryWrittenBy(bound);
    const std::size_t slots = options.addressed.first + options.addressed.count;
    Table& added = tables_.emplace_back(
        Table{bound.kernel, stage, std::vector<std::optional<std::size_t>>(slots), isFollowed});
    added.quads.resize(table::slots + 2 * slots);
    added.quads[table::header] = {codes_[bound.kernel].firstTally, censusOf(tables_.size() - 1),
                                  clamped(tables_.size() - 1), isFollowed ? table::Count : table::Guard};
    added.quads[table::log][3] = 3;
    BlockBytes block;
    for (const DescriptorPlan& descriptor : bound.descriptors) {
        const std::size_t slot = options.bindings.at(descriptor.point).first + descriptor.element;
        added.slots[slot] = descriptor.data;
        added.quads[table::slots + 2 * slot][0] =
            descriptor.uniform ? clamped(plan_.uniforms[*descriptor.uniform].bytes.size()) : 0;
    }
    for (std::size_t slot = 0; slot < slots; ++slot) {
        const std::size_t quad = table::slots + 2 * slot;
        if (slot >= options.addressed.first) {
            added.slots[slot] = addressed_[slot - options.addressed.first];
            block.addresses[(quad + 1) * sizeof(Quad)] = {*added.slots[slot]};
        }
        if (!added.slots[slot]) {
            continue;
        }
        const DataPlan& data = plan_.data[*added.slots[slot]];
        const std::uint64_t offset = data.view ? data.view->offset : 0;
        const auto marked = marks.find(plan_.memoryOf(*added.slots[slot]));
        const ImageFormat* format = data.image ? data.image->format : data.shape.format;
        added.quads[quad] = {
            clamped(data.shape.byteSize()),
            flagsOf(*added.slots[slot], written, marks) | clamped(offset % wordBits) << table::firstMarkShift,
            marked == marks.end() ? 0
                                  : clamped(stateQuads_ * Quad().size() + marked->second + offset / wordBits),
            format ? format->texelBytes : 0};
        added.quads[quad + 1] = data.image ? Quad{data.image->size[0], data.image->size[1],
                                                  data.image->size[2], data.image->levels}
                                           : Quad{clamped(data.shape.count), 1, 1, 1};
    }
    block.bytes = bytesOf(added.quads);
    added.uniform = plan_.uniforms.size();
    plan_.uniforms.push_back(std::move(block));
    const Instrumented& code = *codes_[bound.kernel].instrumented;
    bound.descriptors.push_back(
        {.point = code.table, .kind = DescriptorKind::UniformBuffer, .uniform = added.uniform});
    bound.descriptors.push_back({.point = code.trace});
    plan_.boundKernels.push_back(std::move(bound));
    return tables_.size() - 1;
}

void GuardedPlan::addTables(const Marks& marks) {
    const std::vector<BoundKernel> plain = std::exchange(plan_.boundKernels, {});
    std::map<std::size_t, std::size_t> inStage;
    std::ranges::for_each(plan_.dispatches, [&](const Dispatch& dispatch) { ++inStage[dispatch.stage]; });
    const std::size_t mostTables =
        plain.size() + std::min(plan_.dispatches.size(), inStage.size() * (firstFollowed + lastFollowed));
    stateQuads_ = censusOf(mostTables);
    for (Code& code : codes_) {
        code.firstTally = stateQuads_;
        stateQuads_ +=
            code.instrumented ? clamped(code.instrumented->sites.size()) * trace::quadsIn<trace::Tally> : 0;
    }
    std::map<std::size_t, std::size_t> seen;
    // By the plain bound kernel, for the dispatches that are not followed: the new one, and its table.
    std::map<std::size_t, std::pair<std::size_t, std::optional<std::size_t>>> shared;
    for (Dispatch& dispatch : plan_.dispatches) {
        if (!dispatch.runsShader()) {
            continue;
        }
        const BoundKernel& bound = plain[dispatch.boundKernel];
        const std::size_t number = seen[dispatch.stage]++;
        const bool isFollowed = scrutiny_ == Scrutiny::Whole &&
                                (number < firstFollowed || number + lastFollowed >= inStage[dispatch.stage]);
        std::pair<std::size_t, std::optional<std::size_t>> own(plan_.boundKernels.size(), std::nullopt);
        if (!isFollowed && shared.contains(dispatch.boundKernel)) {
            own = shared[dispatch.boundKernel];
        } else if (codes_[bound.kernel].instrumented) {
            own.second = addTable(bound, dispatch.stage, isFollowed, marks);
        } else {
            plan_.boundKernels.push_back(bound);
        }
        if (!isFollowed) {
            shared[dispatch.boundKernel] = own;
        }
        dispatch.boundKernel = own.first;
        if (own.second) {
            ++tables_[*own.second].dispatches;
        }
    }
}

Plan GuardedPlan::logging(const std::vector<Log>& logs) const {
    Plan plan = plan_;
    std::vector<Table> tables = tables_;
    std::uint64_t end = stateQuads_;
    for (const Log& log : logs) {
        std::vector<Quad>& quads = tables[log.table].quads;
        quads[table::header][3] = table::Log;
        quads[table::log] = {log.first, log.room, log.roomForShared, quads[table::log][3]};
        std::ranges::copy(log.sample.windows(), quads.begin() + table::windows);
        end = std::max<std::uint64_t>(end, log.first + log.room);
    }
    for (Table& each : tables) {
        for (std::size_t quad = table::slots; quad < each.quads.size(); quad += 2) {
            each.quads[quad][1] &= table::logsReads;
        }
        plan.uniforms[each.uniform].bytes = bytesOf(each.quads);
    }
    plan.traceBytes = end * sizeof(Quad);
    return plan;
}

} // namespace vkdyno
