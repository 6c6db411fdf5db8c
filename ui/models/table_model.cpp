#include "ui/models/table_model.h"

#include "report/cell_text.h"
#include "ui/colours.h"
#include "ui/models/columns.h"
#include "ui/text.h"

#include <QFont>
#include <QGuiApplication>

#include <span>

namespace vkdyno::ui {
namespace {

void noteFilledColumns(std::span<const Record> records, std::map<std::string, std::string>& units) {
    for (const Record& record : records) {
        for (const auto& [name, cell] : record.row.fields) {
            const auto* text = std::get_if<std::string>(&cell);
            const auto* figure = std::get_if<Figure>(&cell);
            if (numberOf(cell) || (text && !text->empty())) {
                units.try_emplace(name, figure ? figure->unit : "");
            }
        }
        for (const Series& series : record.series) {
            units.try_emplace(series.name, series.unit);
        }
        if (record.round > 0) {
            units.try_emplace("round");
        }
    }
}

QString cellToolTip(const Cell& cell) {
    if (const auto* figure = std::get_if<Figure>(&cell)) {
        const QString value = figure->available() ? toQString(exactText(cell) + ' ' + figure->unit) : "";
        return plainToolTip(joined({value, toQString(toString(figure->origin))}));
    }
    return std::holds_alternative<std::string>(cell) ? plainToolTip(toQString(exactText(cell))) : QString();
}

QVariant statusColour(const Cell& cell) {
    const std::string status = exactText(cell);
    if (status == "unchecked") {
        return {};
    }
    const Tone trouble = status == "skipped" ? Tone::Warning : Tone::Bad;
    return toneColour(QGuiApplication::palette(), status == "verified" ? Tone::Good : trouble);
}

QVariant modelledFont() {
    QFont font;
    font.setItalic(true);
    return font;
}

} // namespace

void TableModel::show(std::shared_ptr<const Table> table) {
    if (table == table_) {
        takeInGrowth();
        return;
    }
    beginResetModel();
    table_ = std::move(table);
    units_.clear();
    noteFilledColumns(table_->records(), units_);
    columns_ = columnsWorthShowing(*table_, units_);
    recordCount_ = table_->records().size();
    rowCount_ = static_cast<int>(table_->rowCount());
    order_ = {};
    endResetModel();
}

void TableModel::revise(std::shared_ptr<const Table> table) {
    Units units;
    noteFilledColumns(table->records(), units);
    if (rowCount_ == 0 || static_cast<int>(table->rowCount()) != rowCount_ ||
        columnsWorthShowing(*table, units) != columns_) {
        show(std::move(table));
        return;
    }
    table_ = std::move(table);
    recordCount_ = table_->records().size();
    Q_EMIT dataChanged(index(0, 0), index(rowCount_ - 1, columnCount() - 1));
}

int TableModel::columnOf(std::string_view name) const {
    const auto found = std::ranges::find(columns_, name);
    return found == columns_.end() ? -1 : static_cast<int>(found - columns_.begin());
}

QModelIndex TableModel::indexOfTableRow(std::size_t row) const {
    return index(static_cast<int>(order_.positionOf(row)), 0);
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : rowCount_;
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const std::string& column = columns_[index.column()];
    const Cell cell = table_->cell(tableRow(index), column);
    switch (role) {
    case Qt::DisplayRole:
        return cellText(column, cell);
    case Qt::ToolTipRole:
        return cellToolTip(column == "status" ? table_->cell(tableRow(index), "reason") : cell);
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (readsAsWords(column, cell) ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    case Qt::FontRole:
        return isModelled(cell) ? modelledFont() : QVariant();
    case Qt::ForegroundRole:
        return column == "status" ? statusColour(cell) : QVariant();
    case numberRole:
        return numberOf(cell) ? QVariant(*numberOf(cell)) : QVariant();
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const std::string& column = columns_[section];
    if (role == Qt::DisplayRole) {
        return columnHeading(column, units_.at(column));
    }
    return role == Qt::ToolTipRole ? plainToolTip(columnMeaning(column)) : QVariant();
}

void TableModel::sort(int column, Qt::SortOrder direction) {
    if (!table_ || column >= columnCount() || (column < 0 && !order_.sorted())) {
        return;
    }
    reorder([&] {
        order_ = column < 0 ? RowOrder() : RowOrder(columns_[column], direction == Qt::DescendingOrder);
        order_.extend(*table_, rowCount_);
    });
}

std::vector<std::string> TableModel::columnsWorthShowing(const Table& table, const Units& units) const {
    std::vector<std::string> columns = table.columns();
    std::erase_if(columns,
                  [&](const std::string& name) { return !units.contains(name) || leftOut_.contains(name); });
    return columns;
}

void TableModel::takeInGrowth() {
    noteFilledColumns(std::span(table_->records()).subspan(recordCount_), units_);
    recordCount_ = table_->records().size();
    const std::vector<std::string> wanted = columnsWorthShowing(*table_, units_);
    for (int column = 0; column < std::ssize(wanted); ++column) {
        if (columnOf(wanted[column]) < 0) {
            beginInsertColumns({}, column, column);
            columns_.insert(columns_.begin() + column, wanted[column]);
            endInsertColumns();
        }
    }
    const int rows = static_cast<int>(table_->rowCount());
    if (rows == rowCount_) {
        return;
    }
    beginInsertRows({}, rowCount_, rows - 1);
    rowCount_ = rows;
    endInsertRows();
    if (order_.sorted()) {
        reorder([this] { order_.extend(*table_, rowCount_); });
    }
}

void TableModel::reorder(const std::function<void()>& change) {
    Q_EMIT layoutAboutToBeChanged({}, VerticalSortHint);
    const QModelIndexList before = persistentIndexList();
    std::vector<std::size_t> rows;
    std::ranges::transform(before, std::back_inserter(rows),
                           [this](const QModelIndex& index) { return tableRow(index); });
    change();
    QModelIndexList after;
    for (qsizetype item = 0; item < before.size(); ++item) {
        after.push_back(indexOfTableRow(rows[item]).siblingAtColumn(before[item].column()));
    }
    changePersistentIndexList(before, after);
    Q_EMIT layoutChanged({}, VerticalSortHint);
}

} // namespace vkdyno::ui
