#include "report/csv_writer.h"

#include "report/cell_text.h"

#include <csv.h>

#include <algorithm>
#include <fmt/format.h>

namespace vkdyno {
namespace {

std::string csvText(std::string text) {
    // A spreadsheet would run text that begins like a formula.
    if (text.find_first_of("=+-@\t\r") == 0) {
        text.insert(0, "'");
    }
    if (text.find_first_of(",;\"\r\n") == std::string::npos) {
        return text;
    }
    std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
    csv_write(quoted.data(), quoted.size(), text.data(), text.size());
    return quoted;
}

std::string csvLine(const std::vector<std::string>& cells) {
    return fmt::format("{}\n", fmt::join(cells, ","));
}

} // namespace

CsvWriter::CsvWriter(std::vector<std::string> columns, const std::optional<RunHeader>& run, TextSink out)
    : columns_(std::move(columns)), out_(std::move(out)) {
    if (columns_.empty()) {
        return;
    }
    std::vector<std::string> header;
    std::ranges::transform(columns_, std::back_inserter(header), csvText);
    if (run) {
        deviceNote_ = run->softwareDevice ? csvText(softwareDeviceNote) : "";
        header.insert(header.end(), {"modelled", "device_note"});
    }
    out_(csvLine(header));
}

void CsvWriter::write(const Record& record) {
    std::string lines;
    for (std::size_t index = 0; index < record.rowCount(); ++index) {
        std::vector<std::string> cells;
        std::vector<std::string_view> modelled;
        for (const std::string& column : columns_) {
            const Cell cell = record.cell(index, column);
            cells.push_back(std::holds_alternative<std::string>(cell) ? csvText(exactText(cell))
                                                                      : exactText(cell));
            if (isModelled(cell)) {
                modelled.emplace_back(column);
            }
        }
        if (deviceNote_) {
            cells.insert(cells.end(), {fmt::format("{}", fmt::join(modelled, " ")), *deviceNote_});
        }
        lines += csvLine(cells);
    }
    out_(lines);
}

} // namespace vkdyno
