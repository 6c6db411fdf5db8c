#pragma once

#include "ui/charts/heat_grid.h"

#include <QFrame>

namespace vkdyno::ui {

/// Paints a HeatGrid with its colour scale. Qt Charts has no such chart.
class HeatMap : public QFrame {
    Q_OBJECT

public:
    HeatMap();

    void setGrid(HeatGrid grid);
    const HeatGrid& grid() const { return grid_; }
    /// The pixels that the cells fill.
    QRectF cellArea() const;

Q_SIGNALS:
    /// A cell that was tried was clicked.
    void picked(std::size_t trial);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void paintCells(QPainter& painter, const QRectF& area) const;
    void paintAxes(QPainter& painter, const QRectF& area) const;
    void paintKey(QPainter& painter, const QRectF& area) const;
    void paintFailed(QPainter& painter, const QRectF& box) const;
    void paintUntried(QPainter& painter, const QRectF& box) const;
    /// That of the widest, up to a limit beyond which they are cut short.
    int labelWidth(const Axis& axis) const;

    HeatGrid grid_;
};

} // namespace vkdyno::ui
