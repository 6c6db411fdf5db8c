#include "commands/tune/replay/recording.h"

#include "base/names.h"
#include "data/csv_file.h"
#include "records/record.h"
#include "records/t4_status.h"

#include <span>

namespace vkdyno {
namespace {

std::size_t timeColumnOf(const CsvFile& csv) {
    const std::vector<std::string>& names = csv.header().cells;
    const auto isTime = [](const std::string& name) {
        return lowerCase(name) == "time_ms" || lowerCase(name) == "time_us";
    };
    const auto time = std::ranges::find_if(names, isTime);
    if (time == names.end()) {
        badInput(csv.where(csv.header()),
                 "no column is named time_ms or time_us; the first line must name the parameters, and then "
                 "the time with its unit");
    }
    if (const auto second = std::find_if(time + 1, names.end(), isTime); second != names.end()) {
        badInput(csv.where(csv.header()), "both '{}' and '{}' hold a time; remove one", *time, *second);
    }
    if (time == names.begin()) {
        badInput(csv.where(csv.header()), "there is no parameter before '{}'; put a column for each there",
                 *time);
    }
    return time - names.begin();
}

void readPlainCsv(const CsvFile& csv, Recording& recording) {
    const std::vector<std::string>& names = csv.header().cells;
    const std::size_t time = timeColumnOf(csv);
    const auto parameterCount = static_cast<std::ptrdiff_t>(time);
    const double microsecondsPerUnit = lowerCase(names[time]) == "time_ms" ? 1000 : 1;
    recording.nameParameters({names.begin(), names.begin() + parameterCount});
    if (time + 1 < names.size()) {
        recording.warn(fmt::format("the columns after the time are ignored: {}",
                                   fmt::join(std::span(names).subspan(time + 1), ", ")));
    }
    for (const CsvFile::Line& row : csv.rows()) {
        const std::vector<std::string> values(row.cells.begin(), row.cells.begin() + parameterCount);
        if (const auto empty = std::ranges::find_if(values, &std::string::empty); empty != values.end()) {
            badInput(csv.where(row), "{} is empty; give every parameter a value in every row",
                     names[empty - values.begin()]);
        }
        const Recording::Place place{row.number};
        recording.add(place, values,
                      row.cells[time].empty()
                          ? RecordedSpace::Entry{{Status::Failed, noTimeRecorded}}
                          : recording.timed(place, csv.number(row, time), microsecondsPerUnit));
    }
}

/// Our CSV puts an apostrophe before text that a spreadsheet would take for a formula.
std::string withoutFormulaGuard(const std::string& cell) {
    const std::size_t sign = cell.find_first_of("=+-@");
    return cell.starts_with('\'') && sign != std::string::npos && sign == cell.find_first_not_of(" \n", 1)
               ? cell.substr(1)
               : cell;
}

Status statusOfTrial(const CsvFile& csv, const CsvFile::Line& row, std::size_t column) {
    const std::string written = lowerCase(row.cells[column]);
    std::vector<std::string> known;
    for (const Status status : {Status::Verified, Status::Unchecked, Status::Wrong, Status::Failed,
                                Status::Skipped, Status::Unsafe}) {
        if (known.emplace_back(toString(status)) == written) {
            return status;
        }
    }
    badInput(csv.where(row), "'{}' is not a status; {}", row.cells[column], suggest(written, known));
}

void checkTrialsAreOfOneProblem(const CsvFile& csv) {
    const CsvFile::Line& first = csv.rows().front();
    for (const std::string_view name : {columns::workload.name, columns::label.name}) {
        const std::size_t column = csv.column(name);
        for (const CsvFile::Line& row : csv.rows()) {
            if (row.cells[column] != first.cells[column]) {
                badInput(csv.where(row),
                         "the trials are of several {}s, '{}' and '{}', but a replay searches one space; "
                         "keep the rows of one",
                         name, first.cells[column], row.cells[column]);
            }
        }
    }
}

void readTrialsCsv(const CsvFile& csv, Recording& recording) {
    checkTrialsAreOfOneProblem(csv);
    const CsvFile::Line& first = csv.rows().front();
    const std::size_t status = csv.column(columns::status);
    const std::size_t median = csv.column(columns::medianUs);
    const std::optional<std::size_t> reason = csv.find(columns::reason);
    std::vector<std::string> names;
    std::vector<std::size_t> places;
    // What was merely set is in the configuration too, but has no column.
    for (const auto& [name, value] :
         Assignments::parse(withoutFormulaGuard(first.cells[csv.column(columns::configuration)])).items) {
        for (const std::string& heading : {name, name + "_"}) {
            const std::optional<std::size_t> place = csv.find(heading);
            if (place > csv.column(columns::label) && place < status && !contains(names, name)) {
                names.push_back(name);
                places.push_back(*place);
            }
        }
    }
    if (names.empty()) {
        badInput(csv.where(first), "the configuration names no parameter that has a column between 'case' "
                                   "and 'status'; keep the columns as vkdyno wrote them");
    }
    recording.nameParameters(names);
    if (const auto note = csv.find(columns::deviceNote); note > status && !first.cells[*note].empty()) {
        recording.warn(first.cells[*note]);
    }
    for (const CsvFile::Line& row : csv.rows()) {
        std::vector<std::string> values;
        for (const std::size_t column : places) {
            values.push_back(withoutFormulaGuard(row.cells[column]));
        }
        const Recording::Place place{row.number};
        const Finding finding{statusOfTrial(csv, row, status),
                              reason ? withoutFormulaGuard(row.cells[*reason]) : ""};
        recording.add(place, values,
                      finding.usable() ? recording.timed(place, csv.number(row, median), 1)
                                       : RecordedSpace::Entry{finding});
    }
}

} // namespace

void readRecordedCsv(std::string_view bytes, Recording& recording) {
    const CsvFile csv(recording.file(), bytes);
    if (csv.hadIndex()) {
        recording.warn("the first column has no name, so it is taken for an index and ignored");
    }
    if (csv.find(columns::medianUs) && csv.find(columns::configuration)) {
        readTrialsCsv(csv, recording);
    } else {
        readPlainCsv(csv, recording);
    }
}

} // namespace vkdyno
