#include "monitor/recorded_series.h"

#include "core/csv_file.h"
#include "core/names.h"

#include <cmath>
#include <map>

namespace vkdyno {
namespace {

/// As spreadsheets, C, pandas and R write a missing number.
bool isGapCell(std::string_view cell) {
    const std::string text = lowerCase(cell);
    return text.empty() || text == "nan" || text == "-nan" || text == "na";
}

std::vector<std::size_t> seriesNameColumns(const CsvFile& csv) {
    if (const auto series = csv.find("series")) {
        return {*series};
    }
    std::vector<std::size_t> columns;
    for (const char* name : {"workload", "case"}) {
        if (const auto column = csv.find(name)) {
            columns.push_back(*column);
        }
    }
    return columns;
}

/// By the majority, so that a mistyped cell is reported and does not put another column in this one's place.
bool isMostlyNumbers(const CsvFile& csv, std::size_t column) {
    std::int64_t lead = 0;
    for (const CsvFile::Line& row : csv.rows()) {
        if (!isGapCell(row.cells[column])) {
            lead += decimalNumber(row.cells[column]) ? 1 : -1;
        }
    }
    return lead > 0;
}

std::size_t seriesValueColumn(const CsvFile& csv, const std::vector<std::size_t>& nameColumns) {
    for (const char* name : {"value", "time_us"}) {
        if (const auto column = csv.find(name)) {
            return *column;
        }
    }
    const std::vector<std::string>& header = csv.header().cells;
    std::vector<std::size_t> others;
    for (std::size_t column = 0; column < header.size(); ++column) {
        if (column != csv.find("index") && !contains(nameColumns, column)) {
            others.push_back(column);
        }
    }
    if (others.size() > 1) {
        std::erase_if(others, [&](std::size_t column) { return !isMostlyNumbers(csv, column); });
    }
    if (others.empty()) {
        badInput(csv.where(csv.header()), "no column holds timings; name the one that should 'value'");
    }
    if (header.size() > 1 && decimalNumber(header[others.front()])) {
        badInput(csv.where(csv.header()),
                 "this line holds numbers, not names; put a line above it that names the columns, with "
                 "'value' for the timings");
    }
    if (others.size() > 1) {
        badInput(csv.where(csv.header()),
                 "both '{}' and '{}' could be the timings; name the one that is meant 'value'",
                 header[others[0]], header[others[1]]);
    }
    return others.front();
}

double timingIn(const CsvFile& csv, const CsvFile::Line& row, std::size_t column) {
    if (isGapCell(row.cells[column])) {
        return NAN;
    }
    const double value = csv.number(row, column);
    if (value <= 0) {
        badInput(csv.where(row), "a timing must be above zero, and this is {}; leave a missing one blank",
                 row.cells[column]);
    }
    return value;
}

/// A file of one column may have no header, and its blank cells are blank lines, which CsvFile drops.
RecordedSeries bareSeries(const CsvFile& csv) {
    RecordedSeries series;
    const std::string& heading = csv.header().cells.front();
    if (decimalNumber(heading) || isGapCell(heading)) {
        series.values.push_back(timingIn(csv, csv.header(), 0));
    }
    int nextLine = csv.header().number + 1;
    for (const CsvFile::Line& row : csv.rows()) {
        series.values.insert(series.values.end(), std::max(row.number - nextLine, 0), NAN);
        series.values.push_back(timingIn(csv, row, 0));
        nextLine = row.number + 1;
    }
    return series;
}

} // namespace

std::vector<RecordedSeries> readRecordedSeries(const Path& file) {
    const CsvFile csv = CsvFile::read(file);
    const std::vector<std::size_t> nameColumns = seriesNameColumns(csv);
    const std::size_t valueColumn = seriesValueColumn(csv, nameColumns);
    if (std::ranges::all_of(csv.rows(),
                            [&](const CsvFile::Line& row) { return isGapCell(row.cells[valueColumn]); })) {
        badInput(csv.where(csv.header()), "the column '{}' holds no timings",
                 csv.header().cells[valueColumn]);
    }
    if (csv.header().cells.size() == 1 && !csv.hadIndex()) {
        return {bareSeries(csv)};
    }
    std::vector<RecordedSeries> all;
    std::map<std::vector<std::string_view>, std::size_t> places;
    for (const CsvFile::Line& row : csv.rows()) {
        std::vector<std::string_view> parts;
        for (const std::size_t column : nameColumns) {
            parts.emplace_back(row.cells[column]);
        }
        const auto [place, isNew] = places.try_emplace(parts, all.size());
        if (isNew) {
            std::erase(parts, "");
            all.push_back({fmt::format("{}", fmt::join(parts, " "))});
        }
        all[place->second].values.push_back(timingIn(csv, row, valueColumn));
    }
    return all;
}

} // namespace vkdyno
