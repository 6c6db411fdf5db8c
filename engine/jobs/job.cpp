#include "jobs/job.h"

#include "jobs/commands.h"

namespace vkdyno {

Outcome outcomeOfException() {
    try {
        throw;
    } catch (const Error& error) {
        const Ending ending = error.kind() == ErrorKind::NoDevice       ? Ending::NoDevice
                              : error.kind() == ErrorKind::DeviceFailed ? Ending::DeviceFailed
                                                                        : Ending::BadInput;
        return {ending, error.what(), error.where()};
    } catch (const std::bad_alloc&) {
        return {Ending::BadInput, "this machine ran out of memory; use smaller sizes"};
    } catch (const std::exception& error) {
        return {Ending::BadInput, error.what()};
    }
}

Outcome execute(const JobOptions& options, const JobChannel& channel) {
    Recorder recorder(channel);
    try {
        std::visit([&](const auto& chosen) { runJob(chosen, recorder); }, options);
        recorder.finish();
        return {recorder.ending()};
    } catch (...) {
        Outcome outcome = outcomeOfException();
        // Stopping gives up on a long dispatch.
        if (outcome.ending == Ending::DeviceFailed && channel.stop.stop_requested()) {
            outcome = {Ending::Interrupted};
        }
        recorder.finishAfter(outcome.error);
        return outcome;
    }
}

} // namespace vkdyno
