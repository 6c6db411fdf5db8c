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

} // namespace vkdyno::test
