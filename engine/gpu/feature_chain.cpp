#include "gpu/feature_chain.h"

namespace vkdyno::gpu {
namespace {

void addPresent(std::set<std::string>& names, std::initializer_list<std::pair<const char*, bool>> features) {
    for (const auto& [name, present] : features) {
        if (present) {
            names.insert(name);
        }
    }
}

} // namespace

FeatureChain::FeatureChain(const vk::raii::PhysicalDevice& physical, bool robustAccess)
    : isVulkan13_(physical.getProperties().apiVersion >= VK_API_VERSION_1_3) {
    link(core11_);
    link(core12_);
    if (isVulkan13_) {
        link(core13_);
    }
    linkExtensions(physical);
    (*physical).getFeatures2(&core_, *physical.getDispatcher());
    const auto properties =
        physical.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceVulkan11Properties,
                                vk::PhysicalDeviceVulkan12Properties>();
    properties11_ = properties.get<vk::PhysicalDeviceVulkan11Properties>();
    properties12_ = properties.get<vk::PhysicalDeviceVulkan12Properties>();

    // Unlike the others, these cost time merely by being enabled.
    core_.features.robustBufferAccess &= vk::Bool32{robustAccess};
    core13_.robustImageAccess &= vk::Bool32{robustAccess};
    matrixNv_.cooperativeMatrixRobustBufferAccess &= vk::Bool32{robustAccess};
    matrixKhr_.cooperativeMatrixRobustBufferAccess &= vk::Bool32{robustAccess};
    core11_.protectedMemory = VK_FALSE;
    core12_.bufferDeviceAddressCaptureReplay = VK_FALSE;
}

void FeatureChain::linkExtensions(const vk::raii::PhysicalDevice& physical) {
    std::set<std::string> offered;
    for (const vk::ExtensionProperties& extension : physical.enumerateDeviceExtensionProperties()) {
        offered.insert(extension.extensionName.data());
    }
    const auto enable = [&](const char* name, auto&... features) {
        if (offered.contains(name)) {
            extensions_.push_back(name);
            (link(features), ...);
        }
    };
    enable("VK_EXT_shader_atomic_float", atomics_);
    enable("VK_EXT_shader_atomic_float2", atomics2_);
    enable("VK_KHR_shader_clock", clock_);
    enable("VK_NV_shader_sm_builtins", smBuiltins_);
    enable("VK_KHR_workgroup_memory_explicit_layout", sharedLayout_);
    enable("VK_NV_cooperative_matrix", matrixNv_);
    enable("VK_KHR_cooperative_matrix", matrixKhr_);
    enable("VK_KHR_pipeline_executable_properties", executables_);
    for (const char* name :
         {"VK_EXT_shader_subgroup_ballot", "VK_EXT_shader_subgroup_vote", "VK_NV_shader_subgroup_partitioned",
          "VK_KHR_shader_non_semantic_info", "VK_GOOGLE_hlsl_functionality1", "VK_GOOGLE_decorate_string",
          "VK_GOOGLE_user_type", "VK_AMD_shader_core_properties", "VK_AMD_shader_core_properties2",
          "VK_EXT_memory_budget", "VK_EXT_pci_bus_info"}) {
        enable(name);
    }
}

#define VKDYNO_FEATURE(group, name) std::pair(#name, (group).name != 0)

void FeatureChain::addCoreNames(std::set<std::string>& names) const {
    addPresent(names, {
                          VKDYNO_FEATURE(core_.features, shaderFloat64),
                          VKDYNO_FEATURE(core_.features, shaderInt16),
                          VKDYNO_FEATURE(core_.features, shaderInt64),
                          VKDYNO_FEATURE(core_.features, shaderImageGatherExtended),
                          VKDYNO_FEATURE(core_.features, imageCubeArray),
                          VKDYNO_FEATURE(core_.features, shaderStorageImageReadWithoutFormat),
                          VKDYNO_FEATURE(core_.features, shaderStorageImageWriteWithoutFormat),
                          VKDYNO_FEATURE(core_.features, shaderUniformBufferArrayDynamicIndexing),
                          VKDYNO_FEATURE(core_.features, shaderSampledImageArrayDynamicIndexing),
                          VKDYNO_FEATURE(core_.features, shaderStorageBufferArrayDynamicIndexing),
                          VKDYNO_FEATURE(core_.features, shaderStorageImageArrayDynamicIndexing),
                          VKDYNO_FEATURE(core11_, storageBuffer16BitAccess),
                          VKDYNO_FEATURE(core11_, uniformAndStorageBuffer16BitAccess),
                          VKDYNO_FEATURE(core11_, storagePushConstant16),
                          VKDYNO_FEATURE(core11_, variablePointersStorageBuffer),
                          VKDYNO_FEATURE(core11_, variablePointers),
                          VKDYNO_FEATURE(core12_, shaderFloat16),
                          VKDYNO_FEATURE(core12_, shaderInt8),
                          VKDYNO_FEATURE(core12_, shaderBufferInt64Atomics),
                          VKDYNO_FEATURE(core12_, storageBuffer8BitAccess),
                          VKDYNO_FEATURE(core12_, uniformAndStorageBuffer8BitAccess),
                          VKDYNO_FEATURE(core12_, storagePushConstant8),
                          VKDYNO_FEATURE(core12_, runtimeDescriptorArray),
                          VKDYNO_FEATURE(core12_, shaderUniformTexelBufferArrayDynamicIndexing),
                          VKDYNO_FEATURE(core12_, shaderStorageTexelBufferArrayDynamicIndexing),
                          VKDYNO_FEATURE(core12_, shaderUniformBufferArrayNonUniformIndexing),
                          VKDYNO_FEATURE(core12_, shaderSampledImageArrayNonUniformIndexing),
                          VKDYNO_FEATURE(core12_, shaderStorageBufferArrayNonUniformIndexing),
                          VKDYNO_FEATURE(core12_, shaderStorageImageArrayNonUniformIndexing),
                          VKDYNO_FEATURE(core12_, bufferDeviceAddress),
                          VKDYNO_FEATURE(core12_, vulkanMemoryModel),
                          VKDYNO_FEATURE(core12_, vulkanMemoryModelDeviceScope),
                          VKDYNO_FEATURE(core13_, shaderIntegerDotProduct),
                          VKDYNO_FEATURE(core13_, maintenance4),
                          VKDYNO_FEATURE(core13_, subgroupSizeControl),
                          VKDYNO_FEATURE(core13_, computeFullSubgroups),
                      });
}

std::set<std::string> FeatureChain::names() const {
    std::set<std::string> names(extensions_.begin(), extensions_.end());
    addCoreNames(names);
    using enum vk::SubgroupFeatureFlagBits;
    for (const auto operation :
         {eVote, eArithmetic, eBallot, eShuffle, eShuffleRelative, eClustered, eQuad}) {
        if (properties11_.subgroupSupportedOperations & operation) {
            names.insert("subgroup" + vk::to_string(operation));
        }
    }
    addPresent(names, {
                          VKDYNO_FEATURE(atomics_, shaderBufferFloat32AtomicAdd),
                          VKDYNO_FEATURE(atomics_, shaderBufferFloat64AtomicAdd),
                          VKDYNO_FEATURE(atomics2_, shaderBufferFloat16AtomicAdd),
                          VKDYNO_FEATURE(atomics2_, shaderBufferFloat16AtomicMinMax),
                          VKDYNO_FEATURE(atomics2_, shaderBufferFloat32AtomicMinMax),
                          VKDYNO_FEATURE(atomics2_, shaderBufferFloat64AtomicMinMax),
                          VKDYNO_FEATURE(clock_, shaderSubgroupClock),
                          VKDYNO_FEATURE(smBuiltins_, shaderSMBuiltins),
                          VKDYNO_FEATURE(executables_, pipelineExecutableInfo),
                          VKDYNO_FEATURE(sharedLayout_, workgroupMemoryExplicitLayout),
                          VKDYNO_FEATURE(sharedLayout_, workgroupMemoryExplicitLayout8BitAccess),
                          VKDYNO_FEATURE(sharedLayout_, workgroupMemoryExplicitLayout16BitAccess),
                          {"shaderDenormPreserve", properties12_.shaderDenormPreserveFloat16 != 0 ||
                                                       properties12_.shaderDenormPreserveFloat32 != 0},
                          {"shaderDenormFlushToZero", properties12_.shaderDenormFlushToZeroFloat16 != 0 ||
                                                          properties12_.shaderDenormFlushToZeroFloat32 != 0},
                          {"shaderSignedZeroInfNanPreserve",
                           properties12_.shaderSignedZeroInfNanPreserveFloat16 != 0 ||
                               properties12_.shaderSignedZeroInfNanPreserveFloat32 != 0},
                          {"shaderRoundingModeRTE", properties12_.shaderRoundingModeRTEFloat16 != 0 ||
                                                        properties12_.shaderRoundingModeRTEFloat32 != 0},
                          {"shaderRoundingModeRTZ", properties12_.shaderRoundingModeRTZFloat16 != 0 ||
                                                        properties12_.shaderRoundingModeRTZFloat32 != 0},
                          {"Vulkan 1.3", isVulkan13_},
                      });
    return names;
}

#undef VKDYNO_FEATURE

} // namespace vkdyno::gpu
