#pragma once

#include "jobs/child/messages.h"
#include "jobs/setup.h"

class QProcess;

namespace vkdyno::child {

/// The child is gone, through no fault of the job's input that the job could have seen.
class Fault : public Error {
public:
    Fault(const std::string& cause, bool isOfDevice)
        : Error(ErrorKind::DeviceFailed, {}, cause), isOfDevice_(isOfDevice) {}

    /// Whether the device was lost or hung under the work in hand. A crash may be from anything that the
    /// child has done or was doing.
    bool isOfDevice() const { return isOfDevice_; }

private:
    bool isOfDevice_;
};

/// A job's child process, which alone runs the shaders. It is started on need, and anew after a Fault.
class ChildProcess {
public:
    ChildProcess(const DeviceChoice& device, const WorkloadChoice& choice, JobSetup& setup,
                 Recorder& recorder);
    ~ChildProcess();

    bool isRunning() const { return process_ != nullptr; }
    /// It opens the device and warms it up while the caller goes on.
    void start();
    void end();

    /// Passes the child's records and progress on to the recorder until it replies. Nothing if the job was
    /// stopped and the child could not finish. Throws Fault, or the Error that the child met.
    std::optional<Reply> ask(const Request& request, const std::function<void(const Round&)>& onRound = {});

private:
    void send(const Request& request);
    void relayControls();
    std::optional<Answer> nextAnswer();
    std::optional<Reply> take(Answer answer, const std::function<void(const Round&)>& onRound);
    [[noreturn]] void failAsLost(const std::string& cause, bool isOfDevice);

    Assignment assignment_;
    JobSetup& setup_;
    Recorder& recorder_;
    std::unique_ptr<QProcess> process_;
    /// What the child was last told.
    Control control_;
    std::shared_ptr<const MonitorRules> rules_;
};

} // namespace vkdyno::child
