#include "gpu/telemetry.h"

#include <QLibrary>
#include <QUuid>

#include <cmath>

namespace vkdyno::gpu {
namespace {

constexpr int nvmlSuccess = 0;
constexpr int nvmlClockSm = 1;
constexpr int nvmlClockMemory = 2;
constexpr unsigned gpmOccupancy = 3;
constexpr unsigned gpmDramShare = 10;

/// nvmlGpmMetricsGet_t. Its list grows with NVML's releases, so this one is longer than any of them.
struct GpmQuery {
    struct Metric {
        unsigned id = 0;
        int status = 0;
        double percent = 0;
        std::array<char*, 3> names{};
    };

    unsigned version = 1;
    unsigned count = 0;
    std::array<void*, 2> samples{};
    std::array<Metric, 1024> metrics{};
};

} // namespace

template <typename... Arguments>
bool Telemetry::call(const char* name, Arguments... arguments) const {
    const auto function = reinterpret_cast<int (*)(Arguments...)>(library_->resolve(name));
    return function && function(arguments...) == nvmlSuccess;
}

Telemetry::Telemetry(const Device& device) : library_(std::make_unique<QLibrary>("nvidia-ml", 1)) {
    initialised_ = device.profile().driver.starts_with("NVIDIA") && call("nvmlInit_v2");
    const QByteArray name =
        "GPU-" + QUuid::fromRfc4122(QByteArrayView(device.uuid())).toByteArray(QUuid::WithoutBraces);
    if (!initialised_ || !call("nvmlDeviceGetHandleByUUID", name.constData(), &device_) ||
        !call("nvmlDeviceGetMaxClockInfo", device_, nvmlClockSm, &highestMhz_)) {
        device_ = nullptr;
    }
}

Telemetry::~Telemetry() {
    for (void* sample : samples_) {
        if (sample) {
            call("nvmlGpmSampleFree", sample);
        }
    }
    if (initialised_) {
        call("nvmlShutdown");
    }
}

std::optional<DriverClock> Telemetry::clock() const {
    unsigned nowMhz = 0;
    if (!device_ || !call("nvmlDeviceGetClockInfo", device_, nvmlClockSm, &nowMhz)) {
        return std::nullopt;
    }
    return DriverClock{static_cast<double>(nowMhz), static_cast<double>(highestMhz_)};
}

std::optional<Activity> Telemetry::activity() {
    for (void*& sample : samples_) {
        if (!device_ || (!sample && !call("nvmlGpmSampleAlloc", &sample))) {
            return std::nullopt;
        }
    }
    std::swap(samples_[0], samples_[1]);
    const auto before = std::exchange(sampledAt_, std::nullopt);
    if (call("nvmlGpmSampleGet", device_, samples_[1])) {
        sampledAt_ = std::chrono::steady_clock::now();
    }
    GpmQuery query{.count = 2, .samples = samples_, .metrics = {{{gpmOccupancy}, {gpmDramShare}}}};
    const GpmQuery::Metric& occupancy = query.metrics[0];
    const GpmQuery::Metric& dram = query.metrics[1];
    unsigned busBits = 0;
    unsigned memoryMhz = 0;
    if (!before || !sampledAt_ || !call("nvmlGpmMetricsGet", &query) || occupancy.status != nvmlSuccess ||
        dram.status != nvmlSuccess || !std::isfinite(occupancy.percent + dram.percent) ||
        !call("nvmlDeviceGetMemoryBusWidth", device_, &busBits) ||
        !call("nvmlDeviceGetClockInfo", device_, nvmlClockMemory, &memoryMhz)) {
        return std::nullopt;
    }
    const double seconds = std::chrono::duration<double>(*sampledAt_ - *before).count();
    // The bus moves data on both edges of its clock.
    const double bytesPerSecond = 2e6 * memoryMhz * busBits / 8;
    return Activity{seconds, occupancy.percent / 100, dram.percent / 100,
                    dram.percent / 100 * bytesPerSecond * seconds};
}

} // namespace vkdyno::gpu
