#include "report/printers.h"

#include "base/names.h"
#include "records/cell_text.h"
#include "records/run_header.h"
#include "report/narrowing.h"
#include "report/run_facts.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <set>

namespace vkdyno {
namespace {

std::string oneLine(const std::string& text, bool markdown) {
    static const QRegularExpression markup(R"(([\\`*\[\]<>|&~]|\b_|_\b))");
    QString line = QString::fromStdString(text).simplified();
    return (markdown ? line.replace(markup, R"(\\1)") : line).toStdString();
}

TextColumn textColumn(const Table& table, const std::string& name, bool markdown) {
    TextColumn column{{oneLine(name, markdown)}, table.declarationOf(name).role};
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const Cell cell = cellForPeople(table, row, name);
        column.lines.push_back(isText(cell) ? oneLine(exactText(cell), markdown) : readableText(cell));
        column.numeric = column.numeric || numberOf(cell) || std::holds_alternative<Figure>(cell);
        column.modelled = column.modelled || isModelled(cell);
        column.blank = column.blank && exactText(cell).empty();
    }
    for (const std::string& line : column.lines) {
        column.width = std::max(column.width, fmt::formatted_size("{}", line));
    }
    return column;
}

void writeColumns(const std::vector<TextColumn>& columns, bool markdown, std::string_view separator,
                  const TextSink& out) {
    const auto writeLine = [&](const auto& textOf) {
        std::vector<std::string> cells;
        std::ranges::transform(columns, std::back_inserter(cells), textOf);
        std::string line = markdown ? fmt::format("| {} |", fmt::join(cells, " | "))
                                    : fmt::format("{}", fmt::join(cells, separator));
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

/// A line for each of the user's name for the run, their comment and the settings.
std::string factsText(const RunLog& run, bool markdown) {
    const RunLabel label = RunLabel::of(run);
    std::string text;
    for (const auto& [name, fact] :
         {std::pair("name", label.name), {"comment", label.comment}, {"settings", settingsText(run)}}) {
        if (!fact.empty()) {
            text += fmt::format("{}{}: {}\n", markdown ? "- " : "", name, oneLine(fact, markdown));
        }
    }
    return text;
}

/// Information stands above the table; the answer and the doubts stand below it.
std::string notesText(const RunLog& run, bool above, bool markdown) {
    std::string text;
    for (const Note& note : Note::of(run)) {
        if ((note.level == Note::Level::Info) == above) {
            text += (markdown ? "- " : "") + oneLine(note.line(), markdown) + "\n";
        }
    }
    return text;
}

/// Sentences make a terminal's table unreadable, so a column of them goes if the notes say the same. With the
/// explanation go the figures that the notes put into words.
std::set<std::string> columnsInNotes(const Table& table, const std::string& notes) {
    std::set<std::string> names;
    for (const std::string& name : table.columns()) {
        const auto lines = table.declarationOf(name).role == Role::Sentence
                               ? textColumn(table, name, false).lines
                               : std::vector<std::string>();
        if (!lines.empty() && std::all_of(lines.begin() + 1, lines.end(), [&](const std::string& line) {
                return notes.find(line) != std::string::npos;
            })) {
            names.insert(name);
        }
    }
    using namespace columns;
    if (contains(names, explanation.name)) {
        std::ranges::copy(namesOf(Columns{limitUs, precision, registers, sharedBytes, occupancy,
                                          measuredOccupancy, dramBytes, dramGbPerS, idleClockMhz} +
                                  schemas::counts()),
                          std::inserter(names, names.end()));
    }
    return names;
}

} // namespace

void writeText(const RunLog* run, const Table& table, bool markdown, std::size_t width, const TextSink& out) {
    const bool isOverview = run && &table == &run->table(tables::overview);
    std::string below = run ? notesText(*run, false, markdown) : "";
    const std::set<std::string> inNotes = columnsInNotes(table, below);
    std::vector<TextColumn> columns;
    for (const std::string& name : table.columns()) {
        if (table.declarationOf(name).role == Role::Digest) {
            continue;
        }
        TextColumn column = textColumn(table, name, markdown);
        if (markdown || isOverview || (!column.blank && !inNotes.contains(name))) {
            columns.push_back(std::move(column));
        }
    }
    if (run) {
        const RunHeader header = RunHeader::of(*run);
        const std::string device = header.device + (header.driver.empty() ? "" : ", ") + header.driver;
        out(oneLine(fmt::format("{} {} on {}", header.command, header.title, device), markdown) + "\n" +
            factsText(*run, markdown) + notesText(*run, true, markdown) + "\n");
    }
    if (std::ranges::any_of(columns, &TextColumn::modelled)) {
        below.insert(0, markdown ? "- \\~ marks a figure that is modelled, not measured\n"
                                 : "~ marks a figure that is modelled, not measured\n");
    }
    if (width > 0 && !markdown && !isOverview) {
        below.insert(0, narrow(columns, width));
    }
    writeColumns(columns, markdown, isOverview ? " | " : "  ", out);
    out(below.empty() ? "" : "\n" + below);
}

} // namespace vkdyno
