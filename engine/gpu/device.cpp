#include "gpu/feature_chain.h"

namespace vkdyno::gpu {
namespace {

/// Drivers such as MoltenVK are listed only for an instance that asks for them.
vk::raii::Instance makeInstance(const vk::raii::Context& context) {
    const vk::ApplicationInfo application{"vkdyno", 0, nullptr, 0, VK_MAKE_API_VERSION(0, 1, newestMinor, 0)};
    const char* const portability = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    vk::InstanceCreateInfo info({}, &application);
    for (const vk::ExtensionProperties& offered : context.enumerateInstanceExtensionProperties()) {
        if (std::string_view(offered.extensionName.data()) == portability) {
            info.setFlags(vk::InstanceCreateFlagBits::eEnumeratePortabilityKHR)
                .setPEnabledExtensionNames(portability);
        }
    }
    return {context, info};
}

struct Loader {
    vk::raii::Context context;
    vk::raii::Instance instance = makeInstance(context);
};

std::vector<vk::raii::PhysicalDevice> physicalDevices() {
    std::string cause = "no driver offers one";
    try {
        // Destroying the last instance unloads the drivers, and NVIDIA's fails to load again after about 30
        // times. So there is one for the process, and it outlives every thread that may still hold a device.
        static const Loader& loader = *new Loader;
        if (auto devices = loader.instance.enumeratePhysicalDevices(); !devices.empty()) {
            return devices;
        }
    } catch (const vk::SystemError& error) {
        cause = error.what();
    }
    fail(ErrorKind::NoDevice, {},
         "there is no Vulkan device ({}). Install your GPU's Vulkan driver: on Debian and Ubuntu that is "
         "mesa-vulkan-drivers for AMD, Intel or no GPU at all, and for NVIDIA its own driver together with "
         "libegl1",
         cause);
}

std::optional<std::uint32_t> timedComputeFamily(const vk::raii::PhysicalDevice& physical,
                                                bool computeOnly = false) {
    const std::vector<vk::QueueFamilyProperties> families = physical.getQueueFamilyProperties();
    for (std::uint32_t index = 0; index < families.size(); ++index) {
        if ((families[index].queueFlags & vk::QueueFlagBits::eCompute) &&
            families[index].timestampValidBits > 0 &&
            !(computeOnly && (families[index].queueFlags & vk::QueueFlagBits::eGraphics))) {
            return index;
        }
    }
    return std::nullopt;
}

std::string typeNameOf(vk::PhysicalDeviceType type) {
    const std::vector<std::string> names{"other", "integrated", "discrete", "virtual", "software"};
    return names.at(static_cast<std::size_t>(type));
}

void copyLimits(const vk::PhysicalDeviceLimits& limits, DeviceProfile& profile) {
    profile.maxStorageBufferBytes = limits.maxStorageBufferRange;
    profile.maxUniformBufferBytes = limits.maxUniformBufferRange;
    profile.maxTexelBufferElements = limits.maxTexelBufferElements;
    profile.storageAlignment = limits.minStorageBufferOffsetAlignment;
    profile.uniformAlignment = limits.minUniformBufferOffsetAlignment;
    profile.texelAlignment = limits.minTexelBufferOffsetAlignment;
    profile.maxAnisotropy = limits.maxSamplerAnisotropy;
    profile.maxLodBias = limits.maxSamplerLodBias;
    profile.maxPushConstantBytes = limits.maxPushConstantsSize;
    profile.maxSharedBytes = limits.maxComputeSharedMemorySize;
    profile.maxDescriptorSets = limits.maxBoundDescriptorSets;
    profile.maxStorageBuffers = limits.maxPerStageDescriptorStorageBuffers;
    profile.maxUniformBuffers = limits.maxPerStageDescriptorUniformBuffers;
    profile.maxStorageImages = limits.maxPerStageDescriptorStorageImages;
    profile.maxSampledImages = limits.maxPerStageDescriptorSampledImages;
    profile.maxSamplers = limits.maxPerStageDescriptorSamplers;
    profile.maxImageSide = {limits.maxImageDimension1D, limits.maxImageDimension2D,
                            limits.maxImageDimension3D};
    profile.maxImageLayers = limits.maxImageArrayLayers;
    profile.maxGroups = limits.maxComputeWorkGroupCount;
    profile.maxLocalSize = limits.maxComputeWorkGroupSize;
    profile.maxInvocations = limits.maxComputeWorkGroupInvocations;
}

template <typename Properties>
Properties propertiesOf(const vk::raii::PhysicalDevice& physical) {
    return physical.getProperties2<vk::PhysicalDeviceProperties2, Properties>().template get<Properties>();
}

std::uint32_t computeUnitsOf(const vk::raii::PhysicalDevice& physical,
                             const std::set<std::string>& features) {
    if (features.contains("VK_NV_shader_sm_builtins")) {
        return propertiesOf<vk::PhysicalDeviceShaderSMBuiltinsPropertiesNV>(physical).shaderSMCount;
    }
    if (features.contains("VK_AMD_shader_core_properties2")) {
        return propertiesOf<vk::PhysicalDeviceShaderCoreProperties2AMD>(physical).activeComputeUnitCount;
    }
    return 0;
}

DeviceProfile describeDevice(const vk::raii::PhysicalDevice& physical, int index) {
    const vk::PhysicalDeviceProperties properties = physical.getProperties();
    const std::uint32_t version = properties.apiVersion;
    DeviceProfile profile{index, properties.deviceName.data(), typeNameOf(properties.deviceType)};
    profile.vulkanVersion = fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(version),
                                        VK_API_VERSION_MINOR(version), VK_API_VERSION_PATCH(version));
    if (version < VK_API_VERSION_1_2 || !timedComputeFamily(physical)) {
        profile.unusable =
            version < VK_API_VERSION_1_2 ? "it lacks Vulkan 1.2" : "it has no compute queue with timestamps";
        return profile;
    }
    copyLimits(properties.limits, profile);
    const auto driver = propertiesOf<vk::PhysicalDeviceVulkan12Properties>(physical);
    profile.driver = fmt::format("{} {}", driver.driverName.data(), driver.driverInfo.data());
    // Older ones give their version only in words, as "Mesa 22.3.6".
    const int mesa = QString(driver.driverInfo.data()).section(' ', 1).section('.', 0, 0).toInt();
    profile.cutsLongLoops = profile.isLavapipe() && mesa < 25;
    profile.features = FeatureChain(physical, false).names();
    if (timedComputeFamily(physical, true)) {
        profile.features.insert(computeOnlyQueue);
    }
    profile.vulkanMinor = VK_API_VERSION_MINOR(version);
    profile.computeUnits = computeUnitsOf(physical, profile.features);
    profile.subgroupSize = propertiesOf<vk::PhysicalDeviceVulkan11Properties>(physical).subgroupSize;
    profile.minSubgroupSize = profile.maxSubgroupSize = profile.subgroupSize;
    // Lavapipe's matrices are written for 8 lanes. With others it still offers them, and can crash.
    if (!profile.isLavapipe() || profile.subgroupSize == 8) {
        profile.matrixShapes = matrixShapesOf(physical, profile.features);
    }
    if (version >= VK_API_VERSION_1_3 || profile.features.contains("VK_EXT_subgroup_size_control")) {
        const auto control = propertiesOf<vk::PhysicalDeviceSubgroupSizeControlProperties>(physical);
        profile.minSubgroupSize = control.minSubgroupSize;
        profile.maxSubgroupSize = control.maxSubgroupSize;
        profile.maxSubgroupsInGroup = control.maxComputeWorkgroupSubgroups;
        if (!(control.requiredSubgroupSizeStages & vk::ShaderStageFlagBits::eCompute)) {
            profile.features.erase("subgroupSizeControl");
        }
    }
    const vk::PhysicalDeviceMemoryProperties memory = physical.getMemoryProperties();
    for (const vk::MemoryHeap& heap : std::span(memory.memoryHeaps.data(), memory.memoryHeapCount)) {
        if (heap.flags & vk::MemoryHeapFlagBits::eDeviceLocal) {
            profile.memoryBytes = std::max(profile.memoryBytes, heap.size);
        }
    }
    return profile;
}

} // namespace

std::vector<DeviceProfile> enumerateDevices() {
    std::vector<DeviceProfile> profiles;
    for (const vk::raii::PhysicalDevice& physical : physicalDevices()) {
        profiles.push_back(describeDevice(physical, static_cast<int>(profiles.size())));
    }
    return profiles;
}

Device::Device(int index, DeviceSettings settings, Timeout timeout) : handles_(std::make_unique<Handles>()) {
    awaitAbandonedWork(timeout);
    Handles& handles = *handles_;
    handles.timeout = std::move(timeout);
    handles.physical = std::move(physicalDevices().at(index));
    profile_ = describeDevice(handles.physical, index);
    uuid_ = propertiesOf<vk::PhysicalDeviceVulkan11Properties>(handles.physical).deviceUUID;
    handles.queueFamily =
        timedComputeFamily(handles.physical,
                           settings.computeOnlyQueue && profile_.features.contains(computeOnlyQueue))
            .value();
    timestampScale_ = {handles.physical.getQueueFamilyProperties()[handles.queueFamily].timestampValidBits,
                       handles.physical.getProperties().limits.timestampPeriod};
    whileDoing("opening the device", [&] {
        const FeatureChain features(handles.physical, settings.robustAccess);
        const std::vector<const char*> extensions = features.extensions();
        const float priority = 1;
        const vk::DeviceQueueCreateInfo queue({}, handles.queueFamily, 1, &priority);
        vk::DeviceCreateInfo info;
        handles.device = handles.physical.createDevice(
            info.setQueueCreateInfos(queue).setPEnabledExtensionNames(extensions).setPNext(features.head()));
        handles.queue = handles.device.getQueue(handles.queueFamily, 0);
    });
}

Device::~Device() {
    if (handles_->isAbandoned) {
        freeOnceIdle(std::move(handles_));
    }
}

const Timeout& Device::timeout() const {
    return handles_->timeout;
}

std::string Device::pciAddress() const {
    if (!profile_.features.contains("VK_EXT_pci_bus_info")) {
        return "";
    }
    const auto bus = propertiesOf<vk::PhysicalDevicePCIBusInfoPropertiesEXT>(handles_->physical);
    return fmt::format("{:04x}:{:02x}:{:02x}.{:x}", bus.pciDomain, bus.pciBus, bus.pciDevice,
                       bus.pciFunction);
}

MemoryUse Device::memoryUse() const {
    if (profile_.features.contains("VK_EXT_memory_budget")) {
        const auto chain =
            handles_->physical.getMemoryProperties2<vk::PhysicalDeviceMemoryProperties2,
                                                    vk::PhysicalDeviceMemoryBudgetPropertiesEXT>();
        const vk::PhysicalDeviceMemoryProperties& memory = chain.get().memoryProperties;
        const auto& budget = chain.get<vk::PhysicalDeviceMemoryBudgetPropertiesEXT>();
        for (std::uint32_t heap = 0; heap < memory.memoryHeapCount; ++heap) {
            if ((memory.memoryHeaps[heap].flags & vk::MemoryHeapFlagBits::eDeviceLocal) &&
                memory.memoryHeaps[heap].size == profile_.memoryBytes) {
                return {budget.heapUsage[heap], budget.heapBudget[heap], true};
            }
        }
    }
    return {handles_->allocatedBytes, profile_.memoryBytes, false};
}

} // namespace vkdyno::gpu
