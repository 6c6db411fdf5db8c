#include "report/text_report.h"

#include "core/run_header.h"
#include "report/cell_text.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace vkdyno {
namespace {

struct TextColumn {
    /// The heading, then a text for each row.
    std::vector<std::string> lines;
    std::size_t width = 3;
    bool numeric = false;
    bool modelled = false;
    bool blank = true;
};

std::string oneLine(const std::string& text, bool markdown) {
    static const QRegularExpression markup(R"(([\\`*\[\]<>|&~]|\b_|_\b))");
    QString line = QString::fromStdString(text).simplified();
    return (markdown ? line.replace(markup, R"(\\1)") : line).toStdString();
}

TextColumn textColumn(const Table& table, const std::string& name, bool markdown) {
    TextColumn column{{oneLine(name, markdown)}};
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const Cell cell = table.cell(row, name);
        const bool isText = std::holds_alternative<std::string>(cell);
        column.lines.push_back(isText ? oneLine(exactText(cell), markdown) : readableText(cell));
        column.numeric = column.numeric || numberOf(cell);
        column.modelled = column.modelled || isModelled(cell);
        column.blank = column.blank && exactText(cell).empty();
    }
    for (const std::string& line : column.lines) {
        column.width = std::max(column.width, fmt::formatted_size("{}", line));
    }
    return column;
}

void writeColumns(const std::vector<TextColumn>& columns, bool markdown, const TextSink& out) {
    const auto writeLine = [&](const auto& textOf) {
        std::vector<std::string> cells;
        std::ranges::transform(columns, std::back_inserter(cells), textOf);
        std::string line = markdown ? fmt::format("| {} |", fmt::join(cells, " | "))
                                    : fmt::format("{}", fmt::join(cells, "  "));
        line.erase(line.find_last_not_of(' ') + 1);
        out(line + "\n");
    };
    for (std::size_t index = 0; !columns.empty() && index < columns.front().lines.size(); ++index) {
        writeLine([&](const TextColumn& column) {
            return column.numeric ? fmt::format("{:>{}}", column.lines[index], column.width)
                                  : fmt::format("{:<{}}", column.lines[index], column.width);
        });
        if (index == 0 && markdown) {
            writeLine([](const TextColumn& column) {
                return std::string(column.width - 1, '-') + (column.numeric ? ":" : "-");
            });
        }
    }
}

std::vector<std::string> footnotes(const RunLog& run, const std::vector<TextColumn>& columns) {
    std::vector<std::string> lines;
    if (std::ranges::any_of(columns, &TextColumn::modelled)) {
        lines.emplace_back("~ marks a figure that is modelled, not measured");
    }
    for (const Note& note : Note::of(run)) {
        lines.push_back(note.line());
    }
    return lines;
}

} // namespace

void writeText(const RunLog* run, const Table& table, bool markdown, const TextSink& out) {
    std::vector<TextColumn> columns;
    for (const std::string& name : table.columns()) {
        TextColumn column = textColumn(table, name, markdown);
        if (markdown || !column.blank) {
            columns.push_back(std::move(column));
        }
    }
    if (run) {
        const RunHeader header = RunHeader::of(*run);
        out(oneLine(
                fmt::format("{} {} on {}, {}", header.command, header.title, header.device, header.driver),
                markdown) +
            "\n\n");
    }
    writeColumns(columns, markdown, out);
    const std::vector<std::string> lines = run ? footnotes(*run, columns) : std::vector<std::string>();
    out(lines.empty() ? "" : "\n");
    for (const std::string& line : lines) {
        out((markdown ? "- " : "") + oneLine(line, markdown) + "\n");
    }
}

} // namespace vkdyno
