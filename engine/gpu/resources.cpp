#include "gpu/vulkan.h"

namespace vkdyno::gpu {
namespace {

vk::Format vulkanFormatOf(const ImageFormat& format) {
    using Encoding = ImageFormat::Encoding;
    if (format.isPacked()) {
        return format.encoding == Encoding::Rgb10A2 ? vk::Format::eA2B10G10R10UnormPack32
                                                    : vk::Format::eB10G11R11UfloatPack32;
    }
    // The other formats are named by rule, as R16G16Sfloat is.
    std::string name;
    for (std::uint32_t channel = 0; channel < format.channels; ++channel) {
        name += fmt::format("{}{}", "RGBA"[channel], 8 * sizeOf(format.stored));
    }
    const char* direct = isFloat(format.stored) ? "Sfloat" : isSigned(format.stored) ? "Sint" : "Uint";
    name += std::array{direct, "Unorm", "Snorm", "Srgb"}.at(static_cast<std::size_t>(format.encoding));
    auto candidate = vk::Format::eR8Unorm;
    while (vk::to_string(candidate) != name && candidate != vk::Format::eR32G32B32A32Sfloat) {
        candidate = static_cast<vk::Format>(static_cast<int>(candidate) + 1);
    }
    return candidate;
}

void requireFormatFeature(const ImageFormat& format, vk::FormatFeatureFlags offered,
                          vk::FormatFeatureFlagBits needed) {
    if (!(offered & needed)) {
        fail(ErrorKind::Unsupported, {}, "the device lacks {} for the format {}", vk::to_string(needed),
             format.name);
    }
}

/// Takes the first memory type that has `required` and `preferred`, else the first that has `required`.
Allocation allocate(const Device& device, const vk::MemoryRequirements& needs,
                    vk::MemoryPropertyFlags required, vk::MemoryPropertyFlags preferred, bool addressed) {
    const vk::PhysicalDeviceMemoryProperties memory = device.handles().physical.getMemoryProperties();
    const vk::MemoryAllocateFlagsInfo addressFlag(vk::MemoryAllocateFlagBits::eDeviceAddress);
    for (const vk::MemoryPropertyFlags wanted : {required | preferred, required}) {
        for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
            if ((needs.memoryTypeBits >> type & 1) != 0 &&
                (memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
                Allocation allocation{device.handles().device.allocateMemory(
                    {needs.size, type, addressed ? &addressFlag : nullptr})};
                if (memory.memoryTypes[type].propertyFlags & vk::MemoryPropertyFlagBits::eDeviceLocal) {
                    std::atomic<std::uint64_t>& total = device.handles().allocatedBytes;
                    total += needs.size;
                    allocation.counted = {nullptr, [&total, size = needs.size](void*) { total -= size; }};
                }
                return allocation;
            }
        }
    }
    fail(ErrorKind::DeviceFailed, {}, "the device has no memory that is {}", vk::to_string(required));
}

vk::BufferUsageFlags bufferUsage(const Device& device, const BufferDescription& description) {
    using enum vk::BufferUsageFlagBits;
    vk::BufferUsageFlags usage = eTransferSrc | eTransferDst;
    for (const DescriptorKind use : description.uses) {
        if (use == DescriptorKind::StorageBuffer || use == DescriptorKind::UniformBuffer) {
            usage |= use == DescriptorKind::StorageBuffer ? eStorageBuffer : eUniformBuffer;
            continue;
        }
        const bool storage = use == DescriptorKind::StorageTexelBuffer;
        requireFormatFeature(
            *description.format,
            device.handles().physical.getFormatProperties(vulkanFormatOf(*description.format)).bufferFeatures,
            storage ? vk::FormatFeatureFlagBits::eStorageTexelBuffer
                    : vk::FormatFeatureFlagBits::eUniformTexelBuffer);
        usage |= storage ? eStorageTexelBuffer : eUniformTexelBuffer;
    }
    usage |= description.addressed ? eShaderDeviceAddress | eStorageBuffer : vk::BufferUsageFlags();
    return usage | (description.indirect ? eIndirectBuffer : vk::BufferUsageFlags());
}

vk::ImageUsageFlags imageUsage(const Device& device, const ImageDescription& description) {
    using Feature = vk::FormatFeatureFlagBits;
    using enum vk::ImageUsageFlagBits;
    const ImageFormat& format = *description.format;
    const auto offered =
        device.handles().physical.getFormatProperties(vulkanFormatOf(format)).optimalTilingFeatures;
    vk::ImageUsageFlags usage = eTransferSrc | eTransferDst;
    for (const DescriptorKind use :
         description.uses.empty() ? Uses{DescriptorKind::SampledImage} : description.uses) {
        const bool storage = use == DescriptorKind::StorageImage;
        requireFormatFeature(format, offered, storage ? Feature::eStorageImage : Feature::eSampledImage);
        usage |= storage ? eStorage : eSampled;
    }
    if (description.filteredLinearly) {
        requireFormatFeature(format, offered, Feature::eSampledImageFilterLinear);
    }
    return usage;
}

vk::ImageViewType viewTypeOf(const ImageType& type) {
    using enum vk::ImageViewType;
    if (type.cube) {
        return type.layered ? eCubeArray : eCube;
    }
    return (type.layered ? std::array{e1DArray, e2DArray, e3D} : std::array{e1D, e2D, e3D})
        .at(type.dimensions - 1);
}

} // namespace

Buffer::Buffer(const Device& device, const BufferDescription& description)
    : handles_(makeHandles<Handles>(device)), bytes_(description.bytes) {
    whileDoing(fmt::format("allocating a buffer of {} bytes", bytes_), [&] {
        using enum vk::MemoryPropertyFlagBits;
        const vk::raii::Device& vulkan = device.handles().device;
        const vk::BufferUsageFlags usage = bufferUsage(device, description);
        // Whole words, so that a fill reaches every byte.
        handles_->buffer = vulkan.createBuffer({{}, (bytes_ + 3) / 4 * 4, usage});
        const vk::MemoryRequirements needs = handles_->buffer.getMemoryRequirements();
        handles_->allocation = description.staging
                                   ? allocate(device, needs, eHostVisible | eHostCoherent, eHostCached, false)
                                   : allocate(device, needs, eDeviceLocal, {}, description.addressed);
        handles_->buffer.bindMemory(*handles_->allocation.memory, 0);
        if (description.staging) {
            mapped_ = static_cast<std::byte*>(handles_->allocation.memory.mapMemory(0, VK_WHOLE_SIZE));
        }
        if (description.addressed) {
            address_ = vulkan.getBufferAddress({*handles_->buffer});
        }
        if (usage &
            (vk::BufferUsageFlagBits::eStorageTexelBuffer | vk::BufferUsageFlagBits::eUniformTexelBuffer)) {
            handles_->view = vulkan.createBufferView(
                {{}, *handles_->buffer, vulkanFormatOf(*description.format), 0, bytes_});
        }
    });
}

Buffer::~Buffer() = default;

Image::Image(const Device& device, const ImageDescription& description)
    : handles_(makeHandles<Handles>(device)) {
    const ImageType& type = description.type;
    Extent size = description.size;
    const std::uint32_t layers =
        type.axes() > type.dimensions ? std::exchange(size.at(type.dimensions), 1) : 1;
    const vk::Extent3D extent(size[0], size[1], size[2]);
    const vk::Format format = vulkanFormatOf(*description.format);
    if (!description.uses.contains(DescriptorKind::StorageImage)) {
        handles_->layout = vk::ImageLayout::eShaderReadOnlyOptimal;
    }
    handles_->range = {vk::ImageAspectFlagBits::eColor, 0, 1, 0, layers};
    handles_->whole = {0, 0, 0, {vk::ImageAspectFlagBits::eColor, 0, 0, layers}, {}, extent};
    whileDoing("allocating an image", [&] {
        const vk::raii::Device& vulkan = device.handles().device;
        handles_->image = vulkan.createImage(
            {type.cube ? vk::ImageCreateFlagBits::eCubeCompatible : vk::ImageCreateFlags(),
             static_cast<vk::ImageType>(type.dimensions - 1), format, extent, 1, layers,
             vk::SampleCountFlagBits::e1, vk::ImageTiling::eOptimal, imageUsage(device, description)});
        handles_->allocation = allocate(device, handles_->image.getMemoryRequirements(),
                                        vk::MemoryPropertyFlagBits::eDeviceLocal, {}, false);
        handles_->image.bindMemory(*handles_->allocation.memory, 0);
        handles_->view =
            vulkan.createImageView({{}, *handles_->image, viewTypeOf(type), format, {}, handles_->range});
    });
}

Image::~Image() = default;

Sampler::Sampler(const Device& device, SamplerSettings settings) : handles_(makeHandles<Handles>(device)) {
    using enum vk::SamplerAddressMode;
    const vk::Filter filter =
        settings.filter == SamplerSettings::Filter::Linear ? vk::Filter::eLinear : vk::Filter::eNearest;
    const auto address = std::array{eClampToEdge, eRepeat, eMirroredRepeat, eClampToBorder}.at(
        static_cast<std::size_t>(settings.address));
    whileDoing("making a sampler", [&] {
        handles_->sampler = device.handles().device.createSampler(
            {{}, filter, filter, vk::SamplerMipmapMode::eNearest, address, address, address});
    });
}

Sampler::~Sampler() = default;

} // namespace vkdyno::gpu
