#include "shader/device_features.h"

namespace vkdyno {

std::set<std::string> featuresOf(const Spirv& module) {
    using namespace spv;
    // An empty name: every Vulkan 1.2 device has it.
    static const std::map<std::uint32_t, std::string> features{
        {CapabilityMatrix, ""},
        {CapabilityShader, ""},
        {CapabilitySampled1D, ""},
        {CapabilityImage1D, ""},
        {CapabilitySampledBuffer, ""},
        {CapabilityImageBuffer, ""},
        {CapabilityImageQuery, ""},
        {CapabilityDeviceGroup, ""},
        {CapabilityGroupNonUniform, ""},
        {CapabilityShaderNonUniform, ""},
        {CapabilityStorageImageExtendedFormats, ""},
        {CapabilityFloat16, "shaderFloat16"},
        {CapabilityFloat64, "shaderFloat64"},
        {CapabilityInt8, "shaderInt8"},
        {CapabilityInt16, "shaderInt16"},
        {CapabilityInt64, "shaderInt64"},
        {CapabilityInt64Atomics, "shaderBufferInt64Atomics"},
        {CapabilityStorageBuffer16BitAccess, "storageBuffer16BitAccess"},
        {CapabilityUniformAndStorageBuffer16BitAccess, "uniformAndStorageBuffer16BitAccess"},
        {CapabilityStoragePushConstant16, "storagePushConstant16"},
        {CapabilityStorageBuffer8BitAccess, "storageBuffer8BitAccess"},
        {CapabilityUniformAndStorageBuffer8BitAccess, "uniformAndStorageBuffer8BitAccess"},
        {CapabilityStoragePushConstant8, "storagePushConstant8"},
        {CapabilityGroupNonUniformVote, "subgroupVote"},
        {CapabilityGroupNonUniformArithmetic, "subgroupArithmetic"},
        {CapabilityGroupNonUniformBallot, "subgroupBallot"},
        {CapabilityGroupNonUniformShuffle, "subgroupShuffle"},
        {CapabilityGroupNonUniformShuffleRelative, "subgroupShuffleRelative"},
        {CapabilityGroupNonUniformClustered, "subgroupClustered"},
        {CapabilityGroupNonUniformQuad, "subgroupQuad"},
        {CapabilityGroupNonUniformPartitionedNV, "VK_NV_shader_subgroup_partitioned"},
        {CapabilitySubgroupBallotKHR, "VK_EXT_shader_subgroup_ballot"},
        {CapabilitySubgroupVoteKHR, "VK_EXT_shader_subgroup_vote"},
        {CapabilityImageGatherExtended, "shaderImageGatherExtended"},
        {CapabilityImageCubeArray, "imageCubeArray"},
        {CapabilitySampledCubeArray, "imageCubeArray"},
        {CapabilityStorageImageReadWithoutFormat, "shaderStorageImageReadWithoutFormat"},
        {CapabilityStorageImageWriteWithoutFormat, "shaderStorageImageWriteWithoutFormat"},
        {CapabilityRuntimeDescriptorArray, "runtimeDescriptorArray"},
        {CapabilityUniformBufferArrayDynamicIndexing, "shaderUniformBufferArrayDynamicIndexing"},
        {CapabilitySampledImageArrayDynamicIndexing, "shaderSampledImageArrayDynamicIndexing"},
        {CapabilityStorageBufferArrayDynamicIndexing, "shaderStorageBufferArrayDynamicIndexing"},
        {CapabilityStorageImageArrayDynamicIndexing, "shaderStorageImageArrayDynamicIndexing"},
        {CapabilityUniformTexelBufferArrayDynamicIndexing, "shaderUniformTexelBufferArrayDynamicIndexing"},
        {CapabilityStorageTexelBufferArrayDynamicIndexing, "shaderStorageTexelBufferArrayDynamicIndexing"},
        {CapabilityUniformBufferArrayNonUniformIndexing, "shaderUniformBufferArrayNonUniformIndexing"},
        {CapabilitySampledImageArrayNonUniformIndexing, "shaderSampledImageArrayNonUniformIndexing"},
        {CapabilityStorageBufferArrayNonUniformIndexing, "shaderStorageBufferArrayNonUniformIndexing"},
        {CapabilityStorageImageArrayNonUniformIndexing, "shaderStorageImageArrayNonUniformIndexing"},
        {CapabilityPhysicalStorageBufferAddresses, "bufferDeviceAddress"},
        {CapabilityVulkanMemoryModel, "vulkanMemoryModel"},
        {CapabilityVulkanMemoryModelDeviceScope, "vulkanMemoryModelDeviceScope"},
        {CapabilityVariablePointersStorageBuffer, "variablePointersStorageBuffer"},
        {CapabilityVariablePointers, "variablePointers"},
        {CapabilityAtomicFloat16AddEXT, "shaderBufferFloat16AtomicAdd"},
        {CapabilityAtomicFloat32AddEXT, "shaderBufferFloat32AtomicAdd"},
        {CapabilityAtomicFloat64AddEXT, "shaderBufferFloat64AtomicAdd"},
        {CapabilityAtomicFloat16MinMaxEXT, "shaderBufferFloat16AtomicMinMax"},
        {CapabilityAtomicFloat32MinMaxEXT, "shaderBufferFloat32AtomicMinMax"},
        {CapabilityAtomicFloat64MinMaxEXT, "shaderBufferFloat64AtomicMinMax"},
        {CapabilityDotProduct, "shaderIntegerDotProduct"},
        {CapabilityDotProductInputAll, "shaderIntegerDotProduct"},
        {CapabilityDotProductInput4x8Bit, "shaderIntegerDotProduct"},
        {CapabilityDotProductInput4x8BitPacked, "shaderIntegerDotProduct"},
        {CapabilityDenormPreserve, "shaderDenormPreserve"},
        {CapabilityDenormFlushToZero, "shaderDenormFlushToZero"},
        {CapabilitySignedZeroInfNanPreserve, "shaderSignedZeroInfNanPreserve"},
        {CapabilityRoundingModeRTE, "shaderRoundingModeRTE"},
        {CapabilityRoundingModeRTZ, "shaderRoundingModeRTZ"},
        {CapabilityShaderClockKHR, "shaderSubgroupClock"},
        {CapabilityShaderSMBuiltinsNV, "shaderSMBuiltins"},
        {CapabilityWorkgroupMemoryExplicitLayoutKHR, "workgroupMemoryExplicitLayout"},
        {CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR, "workgroupMemoryExplicitLayout8BitAccess"},
        {CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR, "workgroupMemoryExplicitLayout16BitAccess"},
        {CapabilityCooperativeMatrixNV, "VK_NV_cooperative_matrix"},
        {khr::cooperativeMatrixCapability, "VK_KHR_cooperative_matrix"},
    };
    std::set<std::string> needed;
    for (const std::uint32_t capability : module.capabilities()) {
        const auto found = features.find(capability);
        needed.insert(found == features.end() ? fmt::format("SPIR-V capability {}", capability)
                                              : found->second);
    }
    for (const Instruction& instruction : module.instructions) {
        if (instruction.op == OpExecutionModeId && instruction[1] == ExecutionModeLocalSizeId) {
            needed.insert("maintenance4");
        }
    }
    if (module.version() >= 0x10600) {
        needed.insert("Vulkan 1.3");
    }
    needed.erase("");
    return needed;
}

std::string dynamicIndexingFeature(DescriptorKind kind) {
    constexpr const char* kinds[] = {"StorageBuffer",      "UniformBuffer",     "StorageImage",
                                     "SampledImage",       "SampledImage",      "SampledImage",
                                     "StorageTexelBuffer", "UniformTexelBuffer"};
    return fmt::format("shader{}ArrayDynamicIndexing", kinds[static_cast<int>(kind)]);
}

} // namespace vkdyno
