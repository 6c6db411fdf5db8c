#include "jobs/commands.h"
#include "jobs/device_choice.h"
#include "jobs/probe_cache.h"

namespace vkdyno {

void runJob(const ProbeOptions& options, Recorder& recorder) {
    const DeviceProfile device = chooseDevice(options.device);
    recorder.begin({.command = "probe", .title = "the device", .mainTable = tables::probe}, device);
    Bench bench(device.index, false, {options.device.timeoutSeconds, recorder.stop()});
    if (const std::optional<ProbedFigures> figures = probeAndCache(bench, ProbeDepth::Everything, recorder)) {
        recorder.add(ceilingsRecord(*figures));
    }
}

} // namespace vkdyno
