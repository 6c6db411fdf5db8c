#pragma once

#include "support/programs.h"

#include <unistd.h>

/// vkdyno-cli on a machine that will not take what it writes.
namespace vkdyno::test {

/// No file of its can grow past that size, which is as near to a full disk as one gets without mounting.
inline std::unique_ptr<QProcess> startWithRoomFor(std::size_t bytes, Strings arguments, const Path& folder,
                                                  const Strings& environment = {}) {
    arguments.insert(arguments.begin(), {fmt::format("--fsize={}:", bytes), VKDYNO_CLI});
    return startProgram("prlimit", arguments, folder, environment);
}

/// Permissions bind it, even if the tests run as root.
inline Finished unprivilegedCli(Strings arguments, const Path& folder) {
    if (geteuid() != 0) {
        return cli(arguments, folder);
    }
    arguments.insert(arguments.begin(),
                     {"--bounding-set=-dac_override", "--inh-caps=-dac_override", VKDYNO_CLI});
    return finish(*startProgram("setpriv", arguments, folder));
}

/// Every file below the folder, with its contents.
inline std::map<Path, std::string> filesBelow(const Path& folder) {
    std::map<Path, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        files[entry.path()] = entry.is_regular_file() ? contentsOf(entry.path()) : "";
    }
    return files;
}

inline Strings joined(Strings first, const Strings& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// A command that takes little time, on a small copy.
inline Strings onSmallCopy(const std::string& command, const Strings& more) {
    return joined({command, example("copy.toml"), "--set", "N=256"}, more);
}

} // namespace vkdyno::test
