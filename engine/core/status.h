#pragma once

#include <string>

namespace vkdyno {

enum class Status {
    Verified,  ///< every check passed
    Unchecked, ///< it ran, with nothing to compare its outputs with
    Wrong,     ///< a check failed
    Failed,    ///< it did not compile, fit or finish
    Skipped,   ///< the device lacks something that it needs
};

inline std::string toString(Status status) {
    constexpr const char* names[] = {"verified", "unchecked", "wrong", "failed", "skipped"};
    return names[static_cast<int>(status)];
}

/// What became of a workload or a trial, and why.
struct Finding {
    Status status = Status::Unchecked;
    std::string reason;

    /// Whether its time is worth taking.
    bool usable() const { return status == Status::Verified || status == Status::Unchecked; }
};

} // namespace vkdyno
