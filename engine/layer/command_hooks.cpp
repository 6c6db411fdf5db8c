// Follows what the program records into its command buffers.

#include "layer/recording.h"

namespace vkdyno::layer {
namespace {

Recording& recordingOf(VkCommandBuffer buffer) {
    return *Registry<CommandBuffer>::all().find(buffer)->recording;
}

/// A hook that tells the recording, and then passes the command on.
template <typename Function, FunctionName Name, auto Tell>
struct Told;

template <typename... Arguments, FunctionName Name, auto Tell>
struct Told<void (*)(VkCommandBuffer, Arguments...), Name, Tell> {
    static void call(VkCommandBuffer buffer, Arguments... arguments) {
        const CommandBuffer& known = *Registry<CommandBuffer>::all().find(buffer);
        Tell(*known.recording, arguments...);
        known.device.functions.template get<void (*)(VkCommandBuffer, Arguments...), Name>()(buffer,
                                                                                             arguments...);
    }
};

#define VKDYNO_TOLD(name, tell) VKDYNO_HOOK(name, Told<PFN_vk##name, #name, tell>::call)

constexpr auto copied = [](Recording& recording, auto...) { recording.noteCopy(0); };
constexpr auto waited = [](Recording& recording, auto...) { recording.noteBarrier(); };
constexpr auto beganPass = [](Recording& recording, auto...) { recording.noteRenderPass(false, false); };

template <typename Region>
std::uint64_t bytesInRegions(const Region* regions, std::uint32_t count) {
    std::uint64_t bytes = 0;
    std::for_each_n(regions, count, [&](const Region& region) { bytes += region.size; });
    return bytes;
}

void copiedBuffer(Recording& recording, VkBuffer /*from*/, VkBuffer /*to*/, std::uint32_t count,
                  const VkBufferCopy* regions) {
    recording.noteCopy(bytesInRegions(regions, count));
}

void copiedBuffer2(Recording& recording, const VkCopyBufferInfo2* info) {
    recording.noteCopy(bytesInRegions(info->pRegions, info->regionCount));
}

void beganRendering(Recording& recording, const VkRenderingInfo* info) {
    recording.noteRenderPass((info->flags & VK_RENDERING_RESUMING_BIT) != 0,
                             (info->flags & VK_RENDERING_SUSPENDING_BIT) != 0);
}

void executed(Recording& recording, std::uint32_t count, const VkCommandBuffer* secondaries) {
    std::for_each_n(secondaries, count, [&](VkCommandBuffer each) {
        recording.noteSecondary(recordingOf(each).shared_from_this());
    });
}

void beganLabel(Recording& recording, const VkDebugUtilsLabelEXT* label) {
    recording.pushLabel(label->pLabelName ? label->pLabelName : "");
}

void endedLabel(Recording& recording) {
    recording.popLabel();
}

VkResult createPool(VkDevice handle, const VkCommandPoolCreateInfo* info,
                    const VkAllocationCallbacks* allocator, VkCommandPool* pool) {
    TracedDevice& device = deviceOf(handle);
    const VkResult result = VKDYNO_BELOW(device.functions, CreateCommandPool)(handle, info, allocator, pool);
    if (result == VK_SUCCESS) {
        const bool isPlain = (info->flags & VK_COMMAND_POOL_CREATE_PROTECTED_BIT) == 0 &&
                             info->queueFamilyIndex < device.families.size();
        const std::scoped_lock lock(device.process.mutex);
        device.pools[*pool] = {isPlain ? device.families[info->queueFamilyIndex] : TracedDevice::Family()};
    }
    return result;
}

void destroyPool(VkDevice handle, VkCommandPool pool, const VkAllocationCallbacks* allocator) {
    TracedDevice& device = deviceOf(handle);
    forgetCommandBuffers(device, pool);
    VKDYNO_BELOW(device.functions, DestroyCommandPool)(handle, pool, allocator);
}

VkResult allocateBuffers(VkDevice handle, const VkCommandBufferAllocateInfo* info, VkCommandBuffer* buffers) {
    TracedDevice& device = deviceOf(handle);
    const VkResult result = VKDYNO_BELOW(device.functions, AllocateCommandBuffers)(handle, info, buffers);
    const std::scoped_lock lock(device.process.mutex);
    TracedDevice::Pool& pool = device.pools[info->commandPool];
    for (VkCommandBuffer buffer : std::span(buffers, result == VK_SUCCESS ? info->commandBufferCount : 0)) {
        pool.buffers.insert(buffer);
        Registry<CommandBuffer>::all().add(
            buffer, std::make_unique<CommandBuffer>(
                        CommandBuffer{device, pool.family, info->level == VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                      std::make_shared<Recording>(device, buffer, false, false, 0)}));
    }
    return result;
}

void freeBuffers(VkDevice handle, VkCommandPool pool, std::uint32_t count, const VkCommandBuffer* buffers) {
    TracedDevice& device = deviceOf(handle);
    forgetCommandBuffers(device, pool, std::span(buffers, count));
    VKDYNO_BELOW(device.functions, FreeCommandBuffers)(handle, pool, count, buffers);
}

VkResult beginBuffer(VkCommandBuffer buffer, const VkCommandBufferBeginInfo* info) {
    CommandBuffer& known = *Registry<CommandBuffer>::all().find(buffer);
    const bool isSimultaneous = (info->flags & VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT) != 0;
    // Queries are in order only within one queue.
    const std::uint32_t validBits = isSimultaneous && known.family.queues > 1 ? 0 : known.family.validBits;
    std::unique_lock lock(known.device.process.mutex);
    known.recording->release();
    known.pipeline = nullptr;
    known.bindings = {};
    known.recording =
        std::make_shared<Recording>(known.device, buffer, known.isPrimary, isSimultaneous, validBits);
    lock.unlock();
    return VKDYNO_BELOW(known.device.functions, BeginCommandBuffer)(buffer, info);
}

VkResult endBuffer(VkCommandBuffer buffer) {
    recordingOf(buffer).end();
    return VKDYNO_BELOW(deviceOf(buffer).functions, EndCommandBuffer)(buffer);
}

} // namespace

void forgetCommandBuffers(TracedDevice& device, VkCommandPool pool,
                          std::optional<std::span<const VkCommandBuffer>> some) {
    const std::scoped_lock lock(device.process.mutex);
    std::set<VkCommandBuffer>& buffers = device.pools[pool].buffers;
    const std::vector<VkCommandBuffer> all =
        some ? std::vector<VkCommandBuffer>() : std::vector(buffers.begin(), buffers.end());
    for (VkCommandBuffer buffer : some.value_or(all)) {
        if (buffers.erase(buffer) > 0) {
            Registry<CommandBuffer>::all().remove(buffer)->recording->release();
        }
    }
    if (!some) {
        device.pools.erase(pool);
    }
}

Hooks commandHooks() {
    return {VKDYNO_HOOK(CreateCommandPool, createPool),
            VKDYNO_HOOK(DestroyCommandPool, destroyPool),
            VKDYNO_HOOK(AllocateCommandBuffers, allocateBuffers),
            VKDYNO_HOOK(FreeCommandBuffers, freeBuffers),
            VKDYNO_HOOK(BeginCommandBuffer, beginBuffer),
            VKDYNO_HOOK(EndCommandBuffer, endBuffer),

            VKDYNO_TOLD(CmdExecuteCommands, executed),
            VKDYNO_TOLD(CmdCopyBuffer, copiedBuffer),
            VKDYNO_TOLD(CmdCopyBuffer2, copiedBuffer2),
            VKDYNO_TOLD(CmdCopyImage, copied),
            VKDYNO_TOLD(CmdCopyImage2, copied),
            VKDYNO_TOLD(CmdCopyBufferToImage, copied),
            VKDYNO_TOLD(CmdCopyBufferToImage2, copied),
            VKDYNO_TOLD(CmdCopyImageToBuffer, copied),
            VKDYNO_TOLD(CmdCopyImageToBuffer2, copied),
            VKDYNO_TOLD(CmdBlitImage, copied),
            VKDYNO_TOLD(CmdBlitImage2, copied),
            VKDYNO_TOLD(CmdFillBuffer, copied),
            VKDYNO_TOLD(CmdUpdateBuffer, copied),
            VKDYNO_TOLD(CmdClearColorImage, copied),
            VKDYNO_TOLD(CmdPipelineBarrier, waited),
            VKDYNO_TOLD(CmdPipelineBarrier2, waited),
            VKDYNO_TOLD(CmdWaitEvents, waited),
            VKDYNO_TOLD(CmdWaitEvents2, waited),
            VKDYNO_TOLD(CmdBeginRenderPass, beganPass),
            VKDYNO_TOLD(CmdBeginRenderPass2, beganPass),
            VKDYNO_TOLD(CmdBeginRendering, beganRendering),
            VKDYNO_TOLD(CmdBeginDebugUtilsLabelEXT, beganLabel),
            VKDYNO_TOLD(CmdEndDebugUtilsLabelEXT, endedLabel)};
}

} // namespace vkdyno::layer
