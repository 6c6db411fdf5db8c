#include "gpu/telemetry.h"

#include <QLibrary>
#include <QUuid>

namespace vkdyno::gpu {
namespace {

constexpr int nvmlSuccess = 0;
constexpr int nvmlClockSm = 1;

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

} // namespace vkdyno::gpu
