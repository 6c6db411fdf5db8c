#pragma once

#include "run/planner.h"

namespace vkdyno {

/// Writes winners where the user asked for them. With several problems, a header holds them all, and the
/// other files gain each problem's name.
class WinnerFiles {
public:
    /// Throws at once if a path is of no known kind or has no folder to go in, so that no search is wasted.
    WinnerFiles(std::vector<Path> paths, bool severalProblems);

    void write(const Planner& planner, const Plan& plan);

private:
    void writeOne(const Path& path, const Planner& planner, const Plan& plan) const;

    std::vector<Path> paths_;
    bool severalProblems_;
    std::string header_ = "/* Parameters chosen by vkdyno. */\n#pragma once\n";
};

} // namespace vkdyno
