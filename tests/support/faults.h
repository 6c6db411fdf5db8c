#pragma once

#include <QCoreApplication>

/// Driver faults, injected by the layer in fault_layer/. A shader can also ask for one, as
/// workloads/faults/faulty.comp does.
namespace vkdyno::test {

/// For this process and its children. Call it before the first use of Vulkan.
inline void enableFaultLayer() {
    qputenv("VK_ADD_LAYER_PATH", QCoreApplication::applicationDirPath().toLocal8Bit() + "/layers");
    qputenv("VK_INSTANCE_LAYERS", "VK_LAYER_VKDYNO_faults:" + qgetenv("VK_INSTANCE_LAYERS"));
}

/// Each device that is opened while this lives meets the fault.
class InjectedFault {
public:
    /// These count submissions, from 1.
    static InjectedFault lostAt(int submission) { return {"FAULT_LOST_AT", submission}; }
    static InjectedFault endlessAt(int submission) { return {"FAULT_ENDLESS_AT", submission}; }
    /// Every later allocation fails too.
    static InjectedFault fullAt(int allocation) { return {"FAULT_FULL_AT", allocation}; }

    InjectedFault(const InjectedFault&) = delete;
    InjectedFault& operator=(const InjectedFault&) = delete;
    ~InjectedFault() { qunsetenv(variable_); }

private:
    InjectedFault(const char* variable, int count) : variable_(variable) {
        qputenv(variable, QByteArray::number(count));
    }

    const char* variable_;
};

/// While this lives, the layer plays a device with these traits, given with commas between them:
///
///   minimal    128 invocations and 16 KiB of shared memory
///   lanes      invocations in no order on the lanes; half-filled subgroups, unless full ones are required
///   telling    statistics and machine code of pipelines, with one spill fewer than the seed
///   gpu        a GPU with a simulated clock of 2,100 MHz, which starts idle, and i915's watchdog. With it:
///   boost      a clock that wanders by up to 6%
///   cap        a clock that sinks to 1,590 MHz under 0.2 s of load, and recovers in every pause
///   low        a clock that is locked at 1,200 MHz
///   dozing     a clock that falls back to idle after 2 s of work
///   neighbour  a desktop at 60 Hz
///   hog        a process that takes half of the time
///   silent     a driver that tells no clock
///
/// There a shader takes N us if it has the constant 0xFA200000 + N, or 0xFA300000 + N to be bound by memory.
/// The board then draws 300 W, or 150 W.
class PlayedDevice {
public:
    explicit PlayedDevice(const std::string& traits, int seed = 1) {
        qputenv("FAULT_DEVICE", QByteArray::fromStdString(traits));
        qputenv("FAULT_SEED", QByteArray::number(seed));
    }

    PlayedDevice(const PlayedDevice&) = delete;
    PlayedDevice& operator=(const PlayedDevice&) = delete;
    ~PlayedDevice() { qunsetenv("FAULT_DEVICE"); }
};

} // namespace vkdyno::test
