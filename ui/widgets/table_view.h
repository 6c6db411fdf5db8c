#pragma once

#include "ui/models/table_model.h"

#include <QTableView>

namespace vkdyno::ui {

/// A table of records that sorts by a click on a heading and copies its selected rows as tab-separated text.
class TableView : public QTableView {
    Q_OBJECT

public:
    explicit TableView(const QString& objectName);

    TableModel& records() { return *model_; }

    /// Makes it as tall as its rows, but no taller than this many.
    void fitHeightToRows(int mostRows);
    /// The selected row's number in the table, whatever the order on screen.
    std::optional<std::size_t> selectedTableRow() const;
    void selectTableRow(std::size_t row);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

Q_SIGNALS:
    void selectedRowChanged();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void copySelection() const;
    void fitColumns();
    void widenForNumbersInView();
    bool showsNumbers(int column) const;

    TableModel* model_;
    int mostRows_ = 0;
};

} // namespace vkdyno::ui
