#include "gpu/vulkan.h"

namespace vkdyno::gpu {
namespace {

constexpr std::string_view localMemorySize = "Local Memory Size";

vk::DescriptorType descriptorTypeOf(DescriptorKind kind) {
    using enum vk::DescriptorType;
    return std::array{eStorageBuffer,        eUniformBuffer, eStorageImage,       eSampledImage,
                      eCombinedImageSampler, eSampler,       eStorageTexelBuffer, eUniformTexelBuffer}
        .at(static_cast<std::size_t>(kind));
}

std::vector<vk::DescriptorSetLayout> setLayoutsOf(const Pipeline::Handles& handles) {
    std::vector<vk::DescriptorSetLayout> layouts;
    std::ranges::transform(handles.setLayouts, std::back_inserter(layouts),
                           [](const auto& layout) { return *layout; });
    return layouts;
}

void makeLayouts(const vk::raii::Device& device, const PipelineDescription& description,
                 Pipeline::Handles& handles) {
    constexpr auto compute = vk::ShaderStageFlagBits::eCompute;
    std::vector<std::vector<vk::DescriptorSetLayoutBinding>> sets;
    for (const auto& [point, binding] : description.bindings) {
        sets.resize(point.set + 1);
        sets.back().emplace_back(point.binding, descriptorTypeOf(binding.kind), binding.count, compute);
        handles.poolSizes.emplace_back(descriptorTypeOf(binding.kind), binding.count);
    }
    for (const auto& bindings : sets) {
        handles.setLayouts.push_back(device.createDescriptorSetLayout({{}, bindings}));
    }
    const std::vector<vk::DescriptorSetLayout> layouts = setLayoutsOf(handles);
    const std::vector<vk::PushConstantRange> ranges(description.pushConstantBytes > 0 ? 1 : 0,
                                                    {compute, 0, description.pushConstantBytes});
    handles.layout = device.createPipelineLayout({{}, layouts, ranges});
}

void writeDescriptor(const vk::raii::Device& device, vk::DescriptorSet set, const Descriptor& descriptor) {
    vk::WriteDescriptorSet write(set, descriptor.point.binding, descriptor.element, 1,
                                 descriptorTypeOf(descriptor.kind));
    vk::DescriptorBufferInfo buffer;
    vk::DescriptorImageInfo image(descriptor.sampler ? *descriptor.sampler->handles().sampler : vk::Sampler(),
                                  descriptor.texels ? *descriptor.texels->handles().ofImage : vk::ImageView(),
                                  descriptor.texels ? descriptor.texels->handles().layout
                                                    : vk::ImageLayout::eUndefined);
    if (!descriptor.buffer) {
        write.pImageInfo = &image;
    } else if (descriptor.kind == DescriptorKind::StorageBuffer ||
               descriptor.kind == DescriptorKind::UniformBuffer) {
        buffer.setBuffer(*descriptor.buffer->handles().buffer)
            .setOffset(descriptor.offset)
            .setRange(descriptor.bytes);
        write.pBufferInfo = &buffer;
    } else {
        write.pTexelBufferView = &*descriptor.texels->handles().ofBuffer;
    }
    device.updateDescriptorSets(write, {});
}

PipelineStatistics statisticsOf(const vk::raii::Device& device, vk::Pipeline pipeline) {
    PipelineStatistics found;
    for (auto statistic : device.getPipelineExecutableStatisticsKHR({pipeline, 0})) {
        using enum vk::PipelineExecutableStatisticFormatKHR;
        if (statistic.format == eUint64 && statistic.name.data() == localMemorySize) {
            // NVIDIA's driver sets a high bit even where there is none.
            statistic.value.u64 = static_cast<std::uint32_t>(statistic.value.u64);
        }
        if (statistic.format == eUint64 || statistic.format == eInt64) {
            found.take(statistic.name.data(), statistic.value.u64);
        }
        found.all.push_back({statistic.name.data(),
                             statistic.format == eBool32    ? fmt::to_string(statistic.value.b32 != 0)
                             : statistic.format == eFloat64 ? fmt::to_string(statistic.value.f64)
                             : statistic.format == eInt64   ? fmt::to_string(statistic.value.i64)
                                                            : fmt::to_string(statistic.value.u64),
                             statistic.description.data()});
    }
    return found;
}

/// Only the forms that are text.
std::vector<PipelineStatistics::Entry> machineCodeOf(const vk::raii::Device& device, vk::Pipeline pipeline) {
    const vk::PipelineExecutableInfoKHR executable(pipeline, 0);
    auto forms = device.getPipelineExecutableInternalRepresentationsKHR(executable);
    std::vector<std::string> texts;
    texts.reserve(forms.size());
    for (auto& form : forms) {
        form.pData = texts.emplace_back(form.dataSize, '\0').data();
    }
    auto count = static_cast<std::uint32_t>(forms.size());
    std::vector<PipelineStatistics::Entry> entries;
    if (count > 0 &&
        (*device).getPipelineExecutableInternalRepresentationsKHR(
            &executable, &count, forms.data(), *device.getDispatcher()) == vk::Result::eSuccess) {
        for (std::size_t index = 0; index < count; ++index) {
            if (const std::string& text = texts[index]; forms[index].isText != 0) {
                entries.push_back({forms[index].name.data(), text.substr(0, text.find('\0')),
                                   forms[index].description.data()});
            }
        }
    }
    return entries;
}

} // namespace

void PipelineStatistics::take(std::string_view name, std::uint64_t value) {
    const auto isOneOf = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::count(names, name) > 0;
    };
    // NVIDIA's own driver, AMD's own, and then Mesa's, whose names have changed between releases.
    if (isOneOf({"Register Count", "numUsedVgprs", "VGPRs", "Number of GPRs", "GPRs", "Max live registers",
                 "Registers used", "Temp count"})) {
        registers = value;
    } else if (isOneOf({"Shared Memory Size", "ldsUsageSizeInBytes", "LDS size", "Workgroup Memory Size"})) {
        sharedBytes = value;
    } else if (isOneOf({"Spilled VGPRs", "Spilled SGPRs", "Spills to memory", "Spills", "Spill Count",
                        "Spill count", "TMU Spills"})) {
        spills = spills.value_or(0) + value;
    } else if (name == localMemorySize) {
        scratchBytes = value;
    }
}

Pipeline::Pipeline(const Device& device, const PipelineDescription& description)
    : handles_(makeHandles<Handles>(device)) {
    const vk::raii::Device& vulkan = device.handles().device;
    whileDoing("building a pipeline", [&] {
        makeLayouts(vulkan, description, *handles_);
        const vk::raii::ShaderModule module =
            vulkan.createShaderModule({{}, description.spirv.size_bytes(), description.spirv.data()});
        const vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo subgroup(
            description.subgroupSize.value_or(0));
        vk::PipelineShaderStageCreateInfo stage({}, vk::ShaderStageFlagBits::eCompute, *module,
                                                description.entry.c_str());
        stage.pNext = description.subgroupSize ? &subgroup : nullptr;
        if (description.fullSubgroups) {
            stage.flags = vk::PipelineShaderStageCreateFlagBits::eRequireFullSubgroups;
        }
        const bool hasStatistics = device.profile().features.contains("pipelineExecutableInfo");
        vk::PipelineCreateFlags flags;
        if (hasStatistics) {
            using enum vk::PipelineCreateFlagBits;
            flags = description.keepsMachineCode ? eCaptureStatisticsKHR | eCaptureInternalRepresentationsKHR
                                                 : eCaptureStatisticsKHR;
        }
        try {
            handles_->pipeline = vulkan.createComputePipeline(nullptr, {flags, stage, *handles_->layout});
        } catch (const vk::DeviceLostError&) {
            throw;
        } catch (const vk::OutOfDeviceMemoryError&) {
            throw;
        } catch (const vk::SystemError& error) {
            // The device is still fine, so a search can go on.
            fail(ErrorKind::OverLimit, {}, "the driver cannot build a pipeline from this shader ({})",
                 error.what());
        }
        if (hasStatistics) {
            statistics_ = statisticsOf(vulkan, *handles_->pipeline);
        }
        if (hasStatistics && description.keepsMachineCode) {
            statistics_.machineCode = machineCodeOf(vulkan, *handles_->pipeline);
        }
    });
}

Pipeline::~Pipeline() = default;

DescriptorSets::DescriptorSets(const Device& device, const Pipeline& pipeline,
                               const std::vector<Descriptor>& descriptors)
    : handles_(makeHandles<Handles>(device)) {
    const std::vector<vk::DescriptorSetLayout> layouts = setLayoutsOf(pipeline.handles());
    if (layouts.empty()) {
        return;
    }
    const vk::raii::Device& vulkan = device.handles().device;
    whileDoing("binding data", [&] {
        handles_->pool = vulkan.createDescriptorPool(
            {{}, static_cast<std::uint32_t>(layouts.size()), pipeline.handles().poolSizes});
        handles_->sets =
            (*vulkan).allocateDescriptorSets({*handles_->pool, layouts}, *vulkan.getDispatcher());
        for (const Descriptor& descriptor : descriptors) {
            writeDescriptor(vulkan, handles_->sets.at(descriptor.point.set), descriptor);
        }
    });
}

DescriptorSets::~DescriptorSets() = default;

} // namespace vkdyno::gpu
