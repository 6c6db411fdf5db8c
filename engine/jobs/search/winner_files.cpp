#include "jobs/search/winner_files.h"

#include "core/names.h"
#include "tune/emit.h"

namespace vkdyno {
namespace {

enum class Emitted { Header, Spirv, Flags, Folder };

Emitted kindOf(const Path& path) {
    using enum Emitted;
    static const std::map<std::string, Emitted> kinds{{".h", Header},    {".hpp", Header}, {".spv", Spirv},
                                                      {".flags", Flags}, {".txt", Flags},  {"", Folder}};
    const auto kind =
        kinds.find(std::filesystem::is_directory(path) ? "" : lowerCase(path.extension().string()));
    if (kind == kinds.end()) {
        badInput({}, "cannot tell what to write to '{}'; end it in .h, .spv or .flags, or name a folder",
                 path.string());
    }
    return kind->second;
}

} // namespace

WinnerFiles::WinnerFiles(std::vector<Path> paths, bool severalProblems)
    : paths_(std::move(paths)), severalProblems_(severalProblems) {
    for (const Path& path : paths_) {
        if (kindOf(path) == Emitted::Folder) {
            makeFolder(path);
        } else {
            const OutputFile neverCommitted(path);
        }
    }
}

void WinnerFiles::write(const Planner& planner, const Plan& plan) {
    header_ += "\n" + headerFor(planner, plan);
    for (const Path& path : paths_) {
        if (kindOf(path) != Emitted::Folder) {
            writeOne(path, planner, plan);
            continue;
        }
        for (const char* name : {"tuned.h", "tuned.spv", "tuned.flags"}) {
            writeOne(path / name, planner, plan);
        }
    }
}

void WinnerFiles::writeOne(const Path& path, const Planner& planner, const Plan& plan) const {
    const auto named = [&](const std::string& suffix) {
        const std::string problem = severalProblems_ ? "-" + identifierOf(plan.problem) : "";
        return Path(path).replace_filename(path.stem().string() + problem + suffix +
                                           path.extension().string());
    };
    if (kindOf(path) == Emitted::Header) {
        writeFile(path, header_);
    } else if (kindOf(path) == Emitted::Flags) {
        writeFile(named(""), flagsFor(planner, plan));
    } else {
        for (const auto& [suffix, module] : modulesFor(plan)) {
            writeFile(named(suffix), module);
        }
    }
}

} // namespace vkdyno
