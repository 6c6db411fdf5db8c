#pragma once

#include "gpu/device.h"

#include <optional>

class QLibrary;

namespace vkdyno::gpu {

struct DriverClock {
    double nowMhz = 0;
    double highestMhz = 0;
};

/// What the vendor's own library says about a device: NVML, loaded if it is there.
class Telemetry {
public:
    explicit Telemetry(const Device& device);
    ~Telemetry();

    /// The shader clock; nothing if the driver does not tell.
    std::optional<DriverClock> clock() const;

private:
    /// Calls an NVML function by name. True if it exists and succeeds.
    template <typename... Arguments>
    bool call(const char* name, Arguments... arguments) const;

    std::unique_ptr<QLibrary> library_;
    bool initialised_ = false;
    void* device_ = nullptr;
    unsigned highestMhz_ = 0;
};

} // namespace vkdyno::gpu
