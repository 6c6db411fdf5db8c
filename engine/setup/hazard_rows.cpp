#include "setup/hazard_rows.h"

#include "base/names.h"
#include "measure/result.h"

namespace vkdyno {

void recordHazards(const Problem& problem, const HazardReport& report, Recorder& recorder,
                   const std::string& side) {
    const std::string title = side.empty() ? problem.title() : fmt::format("{} of {}", side, problem.title());
    const auto lineCell = [](const Location& where) {
        return where.line > 0 ? Cell(std::int64_t{where.line}) : Cell();
    };
    for (const Hazard& hazard : report.hazards) {
        if (hazard.severity == Hazard::Severity::Note) {
            recorder.note(Note::Level::Info, title, hazard.sentence());
            continue;
        }
        if (hazard.severity == Hazard::Severity::Warning) {
            recorder.note(Note::Level::Warning, title, hazard.sentence());
        }
        Row row =
            problemColumns(problem)
                .set(columns::stage, hazard.stage)
                .set(columns::hazardKind, toString(hazard.kind))
                .set(columns::severity, toString(hazard.severity))
                .set(columns::sourceFile, hazard.where.file)
                .set(columns::line, lineCell(hazard.where))
                .set(columns::otherLine, lineCell(hazard.other))
                .set(columns::variable, hazard.variable)
                .set(columns::hazardCount,
                     hazard.count ? Cell(static_cast<std::int64_t>(*hazard.count)) : Cell())
                .set(columns::text, hazard.text)
                .set(columns::otherFile, hazard.other.file == hazard.where.file ? "" : hazard.other.file);
        if (!side.empty()) {
            row.set(columns::side, lowerCase(side));
        }
        recorder.describe({tables::hazards, std::move(row)});
    }
    for (const std::string& sentence : report.uncovered) {
        recorder.note(Note::Level::Info, title, sentence);
    }
    for (std::size_t index = 0; index < report.printed.size(); ++index) {
        recorder.note(Note::Level::Summary, title,
                      fmt::format("printf {}: {}", index + 1, report.printed[index]));
    }
}

void warnOfInheritedHazards(const Workload& workload, Recorder& recorder) {
    std::set<std::string> names;
    for (const Allowance& each : workload.allowed) {
        if (each.kind) {
            names.insert(toString(*each.kind) + (each.subject.empty() ? "" : ":" + each.subject));
        }
    }
    if (workload.capture && !names.empty()) {
        recorder.note(
            Note::Level::Warning, workload.name,
            fmt::format("this capture allows hazards, so that it can be verified in spite of them: {}",
                        fmt::join(names, ", ")));
    }
}

} // namespace vkdyno
