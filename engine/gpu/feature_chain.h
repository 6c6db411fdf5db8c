#pragma once

#include "gpu/vulkan.h"

namespace vkdyno::gpu {

/// The shader features and extensions that a Vulkan 1.2 device has, ready to be enabled.
class FeatureChain {
public:
    FeatureChain(const vk::raii::PhysicalDevice& physical, bool robustAccess);
    FeatureChain(const FeatureChain&) = delete;
    FeatureChain& operator=(const FeatureChain&) = delete;

    /// For VkDeviceCreateInfo::pNext.
    const void* head() const { return &core_; }
    const std::vector<const char*>& extensions() const { return extensions_; }
    std::set<std::string> names() const;

private:
    /// VkPhysicalDeviceCooperativeMatrixFeaturesKHR, which is newer than Debian 12's headers.
    struct CooperativeMatrixKhr {
        std::int32_t sType = 1000506000;
        void* pNext = nullptr;
        vk::Bool32 cooperativeMatrix = 0;
        vk::Bool32 cooperativeMatrixRobustBufferAccess = 0;
    };

    void linkExtensions(const vk::raii::PhysicalDevice& physical);
    void addCoreNames(std::set<std::string>& names) const;

    template <typename Features>
    void link(Features& features) {
        features.pNext = std::exchange(core_.pNext, &features);
    }

    bool isVulkan13_ = false;
    std::vector<const char*> extensions_;
    vk::PhysicalDeviceVulkan11Properties properties11_;
    vk::PhysicalDeviceVulkan12Properties properties12_;
    vk::PhysicalDeviceFeatures2 core_;
    vk::PhysicalDeviceVulkan11Features core11_;
    vk::PhysicalDeviceVulkan12Features core12_;
    vk::PhysicalDeviceVulkan13Features core13_;
    vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT atomics_;
    vk::PhysicalDeviceShaderAtomicFloat2FeaturesEXT atomics2_;
    vk::PhysicalDeviceShaderClockFeaturesKHR clock_;
    vk::PhysicalDeviceShaderSMBuiltinsFeaturesNV smBuiltins_;
    vk::PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR sharedLayout_;
    vk::PhysicalDeviceCooperativeMatrixFeaturesNV matrixNv_;
    CooperativeMatrixKhr matrixKhr_;
    vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR executables_;
};

} // namespace vkdyno::gpu
