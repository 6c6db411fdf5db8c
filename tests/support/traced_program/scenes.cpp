// A program to trace. It plays one scene, and prints the sum over its dispatches of their workgroups times
// their step.
//
// The scenes of data_scenes.cpp, which are there to be captured, print a hash of their data.
//
// usage: traced-program SCENE [NUMBER]

#include "rig.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <map>
#include <mutex>
#include <thread>

namespace vkdyno::test {
namespace {

void dispatch(VkCommandBuffer commands, VkPipeline pipeline, std::uint32_t x, std::uint32_t y = 1) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatch(commands, x, y, 1);
    SmallGpu::barrier(commands);
}

/// Two kernels of one module, on three grids, with a label and a copy.
void plain(SmallGpu& gpu, int /*number*/) {
    VkPipeline named = gpu.pipeline(10, "<b>blur</b>, \"=1\"");
    VkCommandBuffer commands = gpu.begin();
    const VkDebugUtilsLabelEXT label{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, "pass"};
    gpu.function<PFN_vkCmdBeginDebugUtilsLabelEXT>("vkCmdBeginDebugUtilsLabelEXT")(commands, &label);
    gpu.setPasses(commands, 20'000);
    for (const std::uint32_t height : {1, 1, 3}) {
        dispatch(commands, named, 16, height);
    }
    gpu.function<PFN_vkCmdEndDebugUtilsLabelEXT>("vkCmdEndDebugUtilsLabelEXT")(commands);
    gpu.setPasses(commands, 0);
    dispatch(commands, gpu.pipeline(1), 7);
    const VkBufferCopy region{16, 64, 12};
    vkCmdCopyBuffer(commands, gpu.buffer, gpu.buffer, 1, &region);
    gpu.finish(commands);
}

void forms(SmallGpu& gpu, int /*number*/) {
    VkCommandBuffer commands = gpu.begin();
    dispatch(commands, gpu.pipeline(1), 2);
    vkCmdDispatchBase(commands, 0, 0, 0, 3, 1, 1);
    SmallGpu::barrier(commands);
    vkCmdDispatchIndirect(commands, gpu.buffer, 16);
    SmallGpu::barrier(commands);
    require(vkEndCommandBuffer(commands));
    const VkCommandBufferSubmitInfo one{VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr, commands};
    const VkSubmitInfo2 info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2, .commandBufferInfoCount = 1, .pCommandBufferInfos = &one};
    require(vkQueueSubmit2(gpu.queue, 1, &info, VK_NULL_HANDLE));
    require(vkDeviceWaitIdle(gpu.device));
}

void objects(SmallGpu& gpu, int /*number*/) {
    VkCommandBuffer commands = gpu.begin();
    if (gpu.bindShaderObject(commands, 10)) {
        vkCmdDispatch(commands, 4, 1, 1);
        SmallGpu::barrier(commands);
    }
    gpu.finish(commands);
}

/// A secondary runs twice in a primary, which is submitted five times, the last three without waiting.
void again(SmallGpu& gpu, int /*number*/) {
    VkCommandBuffer secondary =
        gpu.begin(VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
    dispatch(secondary, gpu.pipeline(1), 2);
    require(vkEndCommandBuffer(secondary));
    VkCommandBuffer commands = gpu.begin(VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT);
    dispatch(commands, gpu.pipeline(10), 1);
    vkCmdExecuteCommands(commands, 1, &secondary);
    vkCmdExecuteCommands(commands, 1, &secondary);
    gpu.finish(commands);
    for (const bool waits : {true, false, false, true}) {
        gpu.submit(commands);
        require(waits ? vkQueueWaitIdle(gpu.queue) : VK_SUCCESS);
    }
}

/// Work waits for a signal that the host gives only after it has submitted more, and asked how far things
/// are.
void early(SmallGpu& gpu, int /*number*/) {
    const VkSemaphoreTypeCreateInfo type{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                         VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
    VkSemaphore semaphore = VK_NULL_HANDLE;
    require(vkCreateSemaphore(gpu.device, &info, nullptr, &semaphore));
    const std::uint64_t one = 1;
    const VkTimelineSemaphoreSubmitInfo values{VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO, nullptr, 1,
                                               &one};
    VkPipeline pipeline = gpu.pipeline(1);
    for (const bool waits : {false, true, true}) {
        VkCommandBuffer commands = gpu.begin();
        dispatch(commands, pipeline, 1);
        require(vkEndCommandBuffer(commands));
        gpu.submit(commands, waits ? &values : nullptr, waits ? semaphore : VK_NULL_HANDLE);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2000));
    std::uint64_t reached = 0;
    require(vkGetSemaphoreCounterValue(gpu.device, semaphore, &reached));
    const VkSemaphoreSignalInfo signal{VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr, semaphore, one};
    require(vkSignalSemaphore(gpu.device, &signal));
    require(vkQueueWaitIdle(gpu.queue));
    vkDestroySemaphore(gpu.device, semaphore, nullptr);
}

/// Four threads, on two devices, each record and submit 25 times.
void threads(SmallGpu& gpu, int /*number*/) {
    SmallGpu second;
    std::mutex queues;
    std::vector<std::jthread> all;
    for (SmallGpu* each : {&gpu, &second, &gpu, &second}) {
        all.emplace_back([&queues, each, commands = each->begin(), pipeline = each->pipeline(1)] {
            for (int turn = 0; turn < 25; ++turn) {
                dispatch(commands, pipeline, 1);
                std::unique_lock lock(queues);
                each->finish(commands);
                lock.unlock();
                each->restart(commands);
            }
        });
    }
}

/// It has timestamps of its own around a dispatch, and a render pass that is suspended over three command
/// buffers.
void drawing(SmallGpu& gpu, int /*number*/) {
    const VkQueryPoolCreateInfo info{VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0,
                                     VK_QUERY_TYPE_TIMESTAMP, 2};
    VkQueryPool pool = VK_NULL_HANDLE;
    require(vkCreateQueryPool(gpu.device, &info, nullptr, &pool));
    const std::array buffers{gpu.begin(), gpu.begin(), gpu.begin()};
    vkCmdResetQueryPool(buffers[0], pool, 0, 2);
    vkCmdWriteTimestamp(buffers[0], VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, pool, 0);
    dispatch(buffers[0], gpu.pipeline(1), 1);
    vkCmdWriteTimestamp(buffers[0], VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, 1);
    for (VkCommandBuffer commands : buffers) {
        const VkRenderingFlags flags = (commands == buffers[0] ? 0 : VK_RENDERING_RESUMING_BIT) |
                                       (commands == buffers[2] ? 0 : VK_RENDERING_SUSPENDING_BIT);
        const VkRenderingInfo rendering{VK_STRUCTURE_TYPE_RENDERING_INFO, nullptr, flags, {{}, {8, 8}}, 1};
        vkCmdBeginRendering(commands, &rendering);
        vkCmdEndRendering(commands);
    }
    dispatch(buffers[2], gpu.pipeline(10), 1);
    std::ranges::for_each(buffers, [](VkCommandBuffer commands) { require(vkEndCommandBuffer(commands)); });
    const VkSubmitInfo batch{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                             .commandBufferCount = buffers.size(),
                             .pCommandBuffers = buffers.data()};
    require(vkQueueSubmit(gpu.queue, 1, &batch, VK_NULL_HANDLE));
    require(vkQueueWaitIdle(gpu.queue));
    std::array<std::uint64_t, 2> ticks{};
    require(vkGetQueryPoolResults(gpu.device, pool, 0, 2, sizeof(ticks), ticks.data(), sizeof(ticks[0]),
                                  VK_QUERY_RESULT_64_BIT));
    require(ticks[0] < ticks[1] ? VK_SUCCESS : VK_ERROR_UNKNOWN);
    vkDestroyQueryPool(gpu.device, pool, nullptr);
}

/// That many short dispatches, a thousand to a submission, and a long one in each.
void many(SmallGpu& gpu, int number) {
    VkPipeline brief = gpu.pipeline(1, "brief");
    VkPipeline slow = gpu.pipeline(0, "slow");
    VkCommandBuffer commands = gpu.begin();
    for (int done = 0; done < number; gpu.restart(commands)) {
        for (const int end = std::min(number, done + 1000); done < end; ++done) {
            dispatch(commands, brief, 1);
        }
        gpu.setPasses(commands, 30'000);
        dispatch(commands, slow, 16);
        gpu.finish(commands);
    }
}

/// Its kernel takes many times as long from the 200th submission on. With 0 it never ends.
template <std::uint32_t groups>
void slowing(SmallGpu& gpu, int number) {
    VkPipeline pipeline = gpu.pipeline(1, "step");
    VkCommandBuffer commands = gpu.begin();
    for (int turn = 0; turn < number || number == 0; ++turn, gpu.restart(commands)) {
        gpu.setPasses(commands, turn < 200 ? 200 : 40'000);
        dispatch(commands, pipeline, groups);
        gpu.finish(commands);
    }
}

void killed(SmallGpu& gpu, int number) {
    plain(gpu, number);
    std::raise(SIGKILL);
}

} // namespace
} // namespace vkdyno::test

int main(int argc, char** argv) try {
    using namespace vkdyno::test;
    const std::map<std::string, void (*)(SmallGpu&, int)> scenes{
        {"plain", plain},        {"forms", forms},
        {"objects", objects},    {"again", again},
        {"early", early},        {"threads", threads},
        {"drawing", drawing},    {"many", many},
        {"slowing", slowing<8>}, {"slowing-widely", slowing<96>},
        {"killed", killed},      {"nothing", [](SmallGpu&, int) {}}};
    const std::vector<std::string> words(argv + 1, argv + argc);
    SmallGpu gpu;
    const int number = words.size() > 1 ? std::stoi(words[1]) : 0;
    if (scenes.contains(words.at(0))) {
        scenes.at(words[0])(gpu, number);
        fmt::print("{}\n", gpu.counter());
    } else {
        fmt::print("{:x}\n", playDataScene(words[0], gpu, number));
    }
    return 0;
} catch (const std::exception& problem) {
    std::fputs(problem.what(), stderr);
    return 1;
}
