#pragma once

#include "support/workloads.h"

#include <QProcess>

namespace vkdyno::test {

struct Finished {
    /// -1 if it crashed or did not end in time.
    int exitCode = -1;
    std::string out;
    std::string err;
};

/// A child process in a folder, with vkdyno-cli first on its PATH. `environment` items are "NAME=value".
std::unique_ptr<QProcess> startProgram(const QString& program, const Strings& arguments, const Path& folder,
                                       const Strings& environment = {});
Finished finish(QProcess& process);

inline Finished cli(const Strings& arguments, const Path& folder, const Strings& environment = {}) {
    return finish(*startProgram(VKDYNO_CLI, arguments, folder, environment));
}

/// Repeats a job whose probe came to nothing, as one may on a busy machine.
Finished onceProbed(const std::function<Finished()>& job);

} // namespace vkdyno::test
