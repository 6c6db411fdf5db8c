#pragma once

#include <vulkan/vk_layer.h>

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

namespace vkdyno::test {

using Functions = std::map<std::string_view, PFN_vkVoidFunction>;

template <typename Function>
PFN_vkVoidFunction untyped(Function* function) {
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

/// The function of that name in the layer below.
PFN_vkVoidFunction nextFunction(const char* name);
#define NEXT(name) reinterpret_cast<PFN_##name>(nextFunction(#name))

/// What the layer answers for itself, to inject faults or else to play another device.
const Functions& failingFunctions();
const Functions& playingFunctions();
/// For a driver that tells what it made of a shader. The real one is never asked to.
const Functions& tellingFunctions();
VkResult listExtensionsWithTelling(VkPhysicalDevice physical, const char* layer, std::uint32_t* count,
                                   VkExtensionProperties* extensions);
void getFeaturesWithTelling(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2* features);
void hideTelling(VkDeviceCreateInfo& info, std::vector<const char*>& extensions);

void beginFailing(VkDevice device);
void beginPlaying(VkPhysicalDevice physical);

/// Makes the properties those of the device that is played.
void disguise(VkPhysicalDeviceProperties& properties);
void disguise(VkPhysicalDeviceVulkan12Properties& properties);

} // namespace vkdyno::test
