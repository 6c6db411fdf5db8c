#pragma once

#include "ui/models/row_order.h"

#include <QAbstractTableModel>

#include <memory>
#include <set>

namespace vkdyno::ui {

/// Shows any Table, live or read from a file, without copying it. A column appears once it holds something.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// The cell's number as a double, if it has one.
    static constexpr int numberRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    /// Given the table that it shows already, it adds the new rows and keeps order and selection.
    void show(std::shared_ptr<const Table> table);
    /// For a summary that is made anew: if the shape is the same, only the cells change.
    void revise(std::shared_ptr<const Table> table);
    /// Columns not to show. One that is showing already stays until the next table.
    void leaveOut(std::set<std::string> columns) { leftOut_ = std::move(columns); }

    /// -1 if it is not shown.
    int columnOf(std::string_view name) const;
    std::size_t tableRow(const QModelIndex& index) const { return order_.rowAt(index.row()); }
    /// Also of a column that is left out.
    Cell cell(std::size_t tableRow, std::string_view column) const { return table_->cell(tableRow, column); }
    QModelIndex indexOfTableRow(std::size_t row) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// Column -1 restores the table's own order.
    void sort(int column, Qt::SortOrder direction) override;

private:
    /// The unit of each column that holds something.
    using Units = std::map<std::string, std::string>;

    std::vector<std::string> columnsWorthShowing(const Table& table, const Units& units) const;
    void takeInGrowth();
    void reorder(const std::function<void()>& change);

    std::shared_ptr<const Table> table_;
    std::set<std::string> leftOut_;
    Units units_;
    std::vector<std::string> columns_;
    std::size_t recordCount_ = 0;
    int rowCount_ = 0;
    RowOrder order_;
};

} // namespace vkdyno::ui
