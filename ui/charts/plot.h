#pragma once

#include "ui/charts/axis.h"
#include "ui/charts/layer.h"
#include "ui/charts/point_labels.h"

#include <QWidget>

class QPushButton;

namespace vkdyno::ui {

class ChartCanvas;

/// A chart of lines, areas and markers. The wheel zooms x (y with Ctrl), dragging pans, a double click
/// resets, and resting on a point names it. Until it is zoomed, y fits what is in view.
class Plot : public QWidget {
    Q_OBJECT

public:
    Plot(Axis x, Axis y, QWidget* parent = nullptr);

    /// Also to be called when their traces have grown. The zoom stays.
    void setLayers(std::vector<Layer> layers);
    /// These three take effect with the next layers. Where labels crowd, the earlier ones are written.
    void setLabels(std::vector<PointLabel> labels) { labels_ = std::move(labels); }
    void setAxes(Axis x, Axis y);
    void setXTitle(const QString& title) { xAxis_.title = title; }
    void resetZoom();

    /// The positions in view.
    Range xView() const { return xView_; }
    Range yView() const { return yView_; }
    /// The positions last drawn for each layer.
    const std::vector<QList<QPointF>>& drawn() const { return drawn_; }
    /// Where a position is in the widget that takes the mouse, which is surface().
    QPointF pixelOf(QPointF position) const;
    QWidget* surface() const;
    QString toolTipAt(QPointF pixel) const;

Q_SIGNALS:
    /// A marker was clicked.
    void picked(double x);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Hit {
        std::size_t layer = 0;
        QPointF value;
    };

    void redraw();
    void fitScales();
    QPointF positionOf(QPointF value) const;
    void zoom(const QWheelEvent& wheel);
    void pan(QPointF to);
    void pick(QPointF pixel);
    std::optional<Hit> pointNear(QPointF pixel) const;
    QString bandsAt(QPointF pixel) const;

    Axis xAxis_;
    Axis yAxis_;
    Scale xScale_;
    Scale yScale_;
    Range xWhole_;
    Range xView_;
    Range yView_;
    bool xZoomed_ = false;
    bool yZoomed_ = false;
    std::vector<Layer> layers_;
    std::vector<PointLabel> labels_;
    std::vector<QList<QPointF>> drawn_;
    QPointF dragFrom_;
    ChartCanvas* canvas_;
    QPushButton* resetButton_;
};

} // namespace vkdyno::ui
