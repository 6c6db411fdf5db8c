#include "report/narrowing.h"

#include "records/columns.h"

#include <fmt/format.h>

#include <deque>

namespace vkdyno {
namespace {

bool isNamed(const TextColumn& column, const Column& one, const Column& other) {
    return column.lines.front() == one.name || column.lines.front() == other.name;
}

bool isProse(const TextColumn& column) {
    return column.role == Role::Sentence || isNamed(column, columns::sourceText, columns::text);
}

bool mustStay(const TextColumn& column) {
    return isProse(column) || isNamed(column, columns::status, columns::verdict);
}

bool fitsIn(std::size_t width, const std::vector<TextColumn>& columns) {
    constexpr std::size_t gap = 2;
    constexpr std::size_t roomForProse = 20;
    std::size_t total = 0;
    for (const TextColumn& column : columns) {
        total += gap + (isProse(column) ? std::min(column.width, roomForProse) : column.width);
    }
    return total <= width + gap;
}

bool isAlikeInEveryRow(const TextColumn& column) {
    return column.lines.size() > 1 &&
           std::equal(column.lines.begin() + 2, column.lines.end(), column.lines.begin() + 1);
}

} // namespace

std::string narrow(std::vector<TextColumn>& columns, std::size_t width) {
    if (fitsIn(width, columns)) {
        return "";
    }
    std::ranges::stable_partition(columns, std::not_fn(isProse));
    const auto takeOut = [&](auto first, const auto& mayGo, const auto& textOf) {
        std::deque<std::string> texts;
        for (auto place = std::ssize(columns) - 1; place >= first && !fitsIn(width, columns); --place) {
            if (const auto column = columns.begin() + place; !mustStay(*column) && mayGo(*column)) {
                texts.push_front(textOf(*column));
                columns.erase(column);
            }
        }
        return texts;
    };
    const bool isOneRow = columns.front().lines.size() == 2;
    const auto alike = takeOut(0, isAlikeInEveryRow, [](const TextColumn& column) {
        return column.lines[0] + "=" + column.lines[1];
    });
    const auto time = std::ranges::find(columns, Role::Time, &TextColumn::role);
    const auto omitted = takeOut(
        time == columns.end() ? 1 : time - columns.begin() + 1, [](const TextColumn&) { return true; },
        [](const TextColumn& column) { return column.lines[0]; });
    return (alike.empty()
                ? ""
                : fmt::format("{}: {}\n", isOneRow ? "also" : "in every row", fmt::join(alike, "; "))) +
           (omitted.empty()
                ? ""
                : fmt::format("no room for {}; a pipe or -o gets every column\n", fmt::join(omitted, ", ")));
}

} // namespace vkdyno
