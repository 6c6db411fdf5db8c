#include "core/csv_file.h"

#include "core/names.h"

#include <QString>
#include <QTextStream>
#include <csv.h>

#include <charconv>
#include <cmath>
#include <set>

namespace vkdyno {
namespace {

/// Gathers what libcsv finds. It is fed line by line, since libcsv does not count them.
class CsvSplitter {
public:
    explicit CsvSplitter(std::string file) : file_(std::move(file)) {
        csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    }
    CsvSplitter(const CsvSplitter&) = delete;
    CsvSplitter& operator=(const CsvSplitter&) = delete;
    ~CsvSplitter() { csv_free(&parser_); }

    std::vector<CsvFile::Line> split(std::string_view text) {
        for (; !text.empty(); ++lineNumber_) {
            const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
            text.remove_prefix(line.size());
            if (rows_.empty()) {
                takeSeparatorOf(line);
            }
            if (csv_parse(&parser_, line.data(), line.size(), endCell, endRow, this) != line.size()) {
                failAtQuote();
            }
        }
        if (csv_fini(&parser_, endCell, endRow, this) != 0) {
            failAtQuote();
        }
        return std::move(rows_);
    }

private:
    static void endCell(void* bytes, std::size_t size, void* splitter) {
        const QString cell = QString::fromUtf8(static_cast<char*>(bytes), static_cast<qsizetype>(size));
        static_cast<CsvSplitter*>(splitter)->row_.cells.push_back(cell.trimmed().toStdString());
    }

    static void endRow(int /*terminator*/, void* splitter) {
        auto& self = *static_cast<CsvSplitter*>(splitter);
        if (!std::ranges::all_of(self.row_.cells, &std::string::empty)) {
            self.rows_.push_back(std::move(self.row_));
        }
        self.row_ = {self.lineNumber_ + 1, {}};
    }

    /// Spreadsheets also save with semicolons or tabs. A decimal comma is then still no number, so it is
    /// never misread.
    void takeSeparatorOf(std::string_view header) {
        const std::size_t other = header.find_first_of(";\t", header.find_first_not_of(" \t"));
        const bool hasOther =
            other < header.find_last_not_of(" \t\n") && header.find(',') == std::string_view::npos;
        csv_set_delim(&parser_, static_cast<unsigned char>(hasOther ? header[other] : ','));
    }

    [[noreturn]] void failAtQuote() const {
        badInput({file_, row_.number}, "a quote is misplaced or not closed; put quotes around the whole "
                                       "cell, and double those inside it");
    }

    std::string file_;
    csv_parser parser_{};
    int lineNumber_ = 1;
    CsvFile::Line row_{1, {}};
    std::vector<CsvFile::Line> rows_;
};

} // namespace

std::optional<double> decimalNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool isNumber = error == std::errc() && end == text.data() + text.size() && std::isfinite(number);
    return isNumber ? std::optional(number) : std::nullopt;
}

CsvFile CsvFile::read(const Path& file) {
    return {file.string(), readBytes(file, {}, mostBytes)};
}

CsvFile::CsvFile(std::string name, std::string_view bytes) : name_(std::move(name)) {
    if (bytes.size() > mostBytes) {
        badInput({name_}, "it is over the limit of {} MiB for CSV; use a part of it", mostBytes >> 20);
    }
    QString text = QTextStream(QByteArray(bytes.data(), std::ssize(bytes))).readAll();
    if (text.contains(QChar::Null)) {
        badInput({name_}, "it is not text, or is UTF-16 with no byte order mark; save it as CSV in UTF-8");
    }
    text.replace("\r\n", "\n").replace('\r', '\n');
    if (std::cmp_greater(text.count(',') + text.count(';') + text.count('\t') + text.count('\n'),
                         mostCells)) {
        badInput({name_}, "it has more than the limit of {} cells; use a part of it", mostCells);
    }
    rows_ = CsvSplitter(name_).split(text.toStdString());
    if (rows_.size() < 2) {
        badInput({name_}, "it has no rows; it needs a line that names the columns, and at least one more");
    }
    header_ = std::move(rows_.front());
    rows_.erase(rows_.begin());
    checkRowLengths();
    dropUnnamedColumns();
    checkNamesDiffer();
}

void CsvFile::checkRowLengths() const {
    for (const Line& row : rows_) {
        if (row.cells.size() != header_.cells.size()) {
            badInput(where(row), "this row has {} cells, but the header on line {} has {}; {}",
                     row.cells.size(), header_.number, header_.cells.size(),
                     row.cells.size() < header_.cells.size()
                         ? "give it a cell for each column, even an empty one"
                         : "write numbers with a point, quote text that has a comma, and put nothing above "
                           "the header");
        }
    }
}

void CsvFile::dropUnnamedColumns() {
    std::vector<std::size_t> named;
    for (std::size_t index = 0; index < header_.cells.size(); ++index) {
        const std::string& name = header_.cells[index];
        // pandas gives this name to an index that it has read back as a column.
        if (!name.empty() && (index > 0 || name != "Unnamed: 0")) {
            named.push_back(index);
        } else if (std::ranges::any_of(rows_, [&](const Line& row) { return !row.cells[index].empty(); })) {
            if (index > 0) {
                badInput(where(header_),
                         "column {} has values but no name; name it, and put nothing above the header",
                         index + 1);
            }
            hadIndex_ = true;
        }
    }
    const auto keepNamed = [&](Line& line) {
        for (std::size_t index = 0; index < named.size(); ++index) {
            line.cells[index].swap(line.cells[named[index]]);
        }
        line.cells.resize(named.size());
    };
    keepNamed(header_);
    std::ranges::for_each(rows_, keepNamed);
}

void CsvFile::checkNamesDiffer() const {
    std::set<std::string_view> seen;
    for (const std::string& name : header_.cells) {
        if (!seen.insert(name).second) {
            badInput(where(header_), "two columns are named '{}'; rename or remove one", name);
        }
    }
}

std::optional<std::size_t> CsvFile::find(std::string_view name) const {
    const std::vector<std::string>& names = header_.cells;
    if (const auto exact = std::ranges::find(names, name); exact != names.end()) {
        return exact - names.begin();
    }
    const std::string wanted = lowerCase(name);
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (lowerCase(names[index]) != wanted) {
            continue;
        }
        if (found) {
            badInput(where(header_), "both '{}' and '{}' could be the column '{}'; rename or remove one",
                     names[*found], names[index], name);
        }
        found = index;
    }
    return found;
}

std::size_t CsvFile::column(std::string_view name) const {
    const std::optional<std::size_t> found = find(name);
    if (!found) {
        badInput(where(header_), "there is no column '{}'; {}", name, suggest(name, header_.cells));
    }
    return *found;
}

double CsvFile::number(const Line& row, std::size_t column) const {
    const std::string& cell = row.cells[column];
    const std::optional<double> number = decimalNumber(cell);
    if (!number) {
        badInput(where(row), "{} is '{:.60}', which is not a number; write it like 1234.5, with {}",
                 header_.cells[column], cell,
                 cell.find(',') == std::string::npos ? "no unit" : "a point and no comma");
    }
    return *number;
}

} // namespace vkdyno
