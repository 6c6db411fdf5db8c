#include "report/html/html_table.h"

#include "report/cell_text.h"
#include "report/html/markup.h"

#include <fmt/format.h>

#include <algorithm>

namespace vkdyno::report {
namespace {

/// Nothing if the column is blank in those rows.
std::optional<Cell> firstValueOf(const Table& table, const std::string& column, std::size_t rows) {
    for (std::size_t row = 0; row < rows; ++row) {
        if (Cell cell = table.cell(row, column); !exactText(cell).empty()) {
            return cell;
        }
    }
    return std::nullopt;
}

/// Raw samples keep all their digits.
std::string htmlCell(const Cell& cell, bool isSample) {
    if (const auto* text = std::get_if<std::string>(&cell)) {
        return element("td", *text, "text");
    }
    const std::string number =
        isSample && numberOf(cell) ? (isModelled(cell) ? "~" : "") + exactText(cell) : readableText(cell);
    return (isModelled(cell) ? R"(<td class="modelled">)" : "<td>") + number + "</td>";
}

void writeHtmlRows(const Table& table, const std::vector<std::string>& columns, std::size_t rows,
                   const TextSink& out) {
    if (rows == 0) {
        out(element("p", "There are no rows.", "aside"));
    }
    // In a wide table, a sentence that wraps out of sight would only make its row tall.
    constexpr std::size_t mostWrappedColumns = 9;
    std::string line = fmt::format("<div class=\"scroll{}\"><table>\n<tr>",
                                   columns.size() <= mostWrappedColumns ? " wrapped" : "");
    for (const std::string& column : columns) {
        const Cell first = firstValueOf(table, column, rows).value_or(Cell());
        line += element("th", column, std::holds_alternative<std::string>(first) ? "text" : "");
    }
    out(line + "</tr>\n");
    const bool isSamples = !table.records().empty() && !table.records().front().series.empty();
    bool hasMarks = false;
    for (std::size_t row = 0; row < rows; ++row) {
        line = "<tr>";
        for (const std::string& column : columns) {
            const Cell cell = cellForPeople(table, row, column);
            hasMarks =
                hasMarks || isModelled(cell) || (std::holds_alternative<Figure>(cell) && !numberOf(cell));
            line += htmlCell(cell, isSamples);
        }
        out(line + "</tr>\n");
    }
    out("</table></div>\n");
    if (hasMarks) {
        out(element("p", "~ marks a figure that is modelled, not measured; - marks one that is unavailable.",
                    "aside"));
    }
}

} // namespace

void writeWholeTable(const Table& table, const TextSink& out) {
    writeHtmlRows(table, table.columns(), table.rowCount(), out);
}

void writeTableExcerpt(const Table& table, std::size_t mostRows, const TextSink& out) {
    const std::size_t rows = std::min(mostRows, table.rowCount());
    std::vector<std::string> columns = table.columns();
    std::erase_if(columns, [&](const std::string& column) { return !firstValueOf(table, column, rows); });
    if (rows < table.rowCount()) {
        out(element("p",
                    fmt::format("These are the first {} of {} rows. A report with --table {} has them all.",
                                rows, table.rowCount(), table.records().front().table),
                    "aside"));
    }
    writeHtmlRows(table, columns, rows, out);
}

} // namespace vkdyno::report
