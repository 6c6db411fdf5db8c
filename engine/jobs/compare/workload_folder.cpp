#include "jobs/compare/workload_folder.h"

#include "core/names.h"
#include "run/data_planner.h"
#include "workload/loader.h"
#include "workload/overrides.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace vkdyno {
namespace {

struct FoundWorkload {
    Path file;
    std::string name;
    /// Nothing for a bare shader, and for a file whose errors will be reported when it is run.
    std::optional<Workload> workload;
};

using FoundWorkloads = std::vector<FoundWorkload>;

std::vector<Path> filesBelow(const Path& folder, const QStringList& patterns) {
    std::vector<Path> files;
    QDirIterator found(QString::fromStdString(folder), patterns, QDir::Files, QDirIterator::Subdirectories);
    while (found.hasNext()) {
        files.emplace_back(found.next().toStdString());
    }
    std::ranges::sort(files);
    return files;
}

FoundWorkloads workloadFilesBelow(const Path& folder) {
    static const QRegularExpression workloadKey(
        R"(^\s*["']?(shader|plugin)["']?\s*=|^\s*\[\[\s*stages\s*\]\])", QRegularExpression::MultilineOption);
    FoundWorkloads found;
    for (const Path& file : filesBelow(folder, {"*.toml"})) {
        try {
            Workload workload = loadWorkload(file);
            found.push_back({file, workload.name, std::move(workload)});
        } catch (const Error&) {
            if (workloadKey.match(QString::fromStdString(readText(file, {}))).hasMatch()) {
                found.push_back({file, file.stem()});
            }
        }
    }
    return found;
}

std::array<FoundWorkloads, 2> findWorkloads(const std::array<Path, 2>& folders) {
    std::array found{workloadFilesBelow(folders[0]), workloadFilesBelow(folders[1])};
    if (found[0].empty() && found[1].empty()) {
        for (const std::size_t side : {0, 1}) {
            for (const Path& file : filesBelow(folders.at(side), {"*.comp", "*.hlsl", "*.spv"})) {
                found.at(side).push_back({file, file.stem()});
            }
        }
    }
    std::set<std::string> repeated;
    for (const FoundWorkloads& workloads : found) {
        std::set<std::string> seen;
        for (const FoundWorkload& workload : workloads) {
            if (!seen.insert(workload.name).second) {
                repeated.insert(workload.name);
            }
        }
    }
    for (const std::size_t side : {0, 1}) {
        if (found.at(side).empty()) {
            badInput({}, "there is no workload file in or below '{}'; name a folder that has some",
                     folders.at(side).string());
        }
        for (FoundWorkload& workload : found.at(side)) {
            if (repeated.contains(workload.name)) {
                workload.name = workload.file.lexically_relative(folders.at(side));
            }
        }
    }
    return found;
}

using Mentions = bool (*)(const Workload&, const std::string&);

void keepThoseConcerning(std::vector<std::string>& arguments, const char* flag, Mentions mentions,
                         const FoundWorkload& one, const FoundWorkloads& all) {
    std::erase_if(arguments, [&](const std::string& argument) {
        const auto isConcerned = [&,
                                  name = Override::parse(argument, flag).name](const FoundWorkload& found) {
            return found.workload && mentions(*found.workload, name);
        };
        return !isConcerned(one) && std::ranges::any_of(all, isConcerned);
    });
}

WorkloadChoice choiceFor(const FoundWorkload& one, const FoundWorkloads& all, WorkloadChoice choice) {
    choice.workloads = {one.file};
    keepThoseConcerning(choice.settings, "--set", mentionsSetting, one, all);
    keepThoseConcerning(
        choice.data, "--data",
        [](const Workload& workload, const std::string& name) { return entryFor(workload, name) != nullptr; },
        one, all);
    return choice;
}

bool isReferenceOfAny(const Path& file, const FoundWorkloads& all) {
    return std::ranges::any_of(all, [&](const FoundWorkload& found) {
        return found.workload && found.workload->reference &&
               found.workload->reference->file.lexically_normal() == file.lexically_normal();
    });
}

} // namespace

std::vector<FolderEntry> pairFolders(const std::array<Path, 2>& folders,
                                     const std::array<WorkloadChoice, 2>& choices) {
    const std::array<FoundWorkloads, 2> found = findWorkloads(folders);
    std::map<std::string, FolderEntry> byName;
    for (const std::size_t side : {0, 1}) {
        for (const FoundWorkload& workload : found.at(side)) {
            FolderEntry& entry = byName[workload.name];
            entry.name = workload.name;
            entry.choices.at(side) = choiceFor(workload, found.at(side), choices.at(side));
            entry.isReference = entry.isReference || isReferenceOfAny(workload.file, found.at(side));
        }
    }
    std::vector<FolderEntry> entries;
    entries.reserve(byName.size());
    for (auto& [name, entry] : byName) {
        entries.push_back(std::move(entry));
    }
    return entries;
}

} // namespace vkdyno
