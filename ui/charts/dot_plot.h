#pragma once

#include "ui/charts/axis.h"
#include "ui/charts/layer.h"

#include <QWidget>

namespace vkdyno::ui {

class ChartCanvas;

/// Named rows from top to bottom, each with a marker for each series along one axis. Unlike bars, markers
/// stay honest on a logarithmic axis.
class DotPlot : public QWidget {
    Q_OBJECT

public:
    struct Line {
        QString name;
        /// One for each look.
        std::vector<std::optional<double>> values;
    };

    DotPlot(Axis axis, std::vector<Look> looks);

    void setLines(std::vector<Line> lines);
    /// The positions last drawn for each look.
    const std::vector<QList<QPointF>>& drawn() const { return drawn_; }

Q_SIGNALS:
    /// A line was clicked.
    void picked(std::size_t line);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void redraw();
    std::optional<std::size_t> lineAt(QPointF pixel) const;
    QString describe(const Line& line) const;

    Axis axis_;
    std::vector<Look> looks_;
    std::vector<Line> lines_;
    std::vector<QList<QPointF>> drawn_;
    ChartCanvas* canvas_;
};

} // namespace vkdyno::ui
