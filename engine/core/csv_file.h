#pragma once

#include "core/files.h"

#include <optional>
#include <vector>

namespace vkdyno {

/// A finite number written with a point, whatever the locale; nothing if the text is anything else.
std::optional<double> decimalNumber(std::string_view text);

/// A CSV file that a user brings: a header, and rows that are as long as it is. Padding, blank rows and blank
/// columns are dropped. What could be read in two ways is an Error that names the line.
class CsvFile {
public:
    static constexpr std::uint64_t mostBytes = 64ULL << 20;
    static constexpr std::size_t mostCells = 10'000'000;

    struct Line {
        /// Where the row begins in the file, from 1.
        int number = 0;
        std::vector<std::string> cells;
    };

    static CsvFile read(const Path& file);
    /// The bytes are UTF-8, or what their byte order mark says.
    CsvFile(std::string name, std::string_view bytes);

    /// The columns' names, as they are written.
    const Line& header() const { return header_; }
    /// There is at least one.
    const std::vector<Line>& rows() const { return rows_; }
    /// Whether the rows began with an unnamed column, as pandas and R write their index. It is dropped.
    bool hadIndex() const { return hadIndex_; }

    /// Ignores case, except to choose between columns that differ in nothing else.
    std::optional<std::size_t> find(std::string_view name) const;
    /// As `find`, for a column that must be there.
    std::size_t column(std::string_view name) const;
    /// The cell must hold a finite number.
    double number(const Line& row, std::size_t column) const;
    Location where(const Line& line) const { return {name_, line.number}; }

private:
    void checkRowLengths() const;
    void dropUnnamedColumns();
    void checkNamesDiffer() const;

    std::string name_;
    Line header_;
    std::vector<Line> rows_;
    bool hadIndex_ = false;
};

} // namespace vkdyno
