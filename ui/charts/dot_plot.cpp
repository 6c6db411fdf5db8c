#include "ui/charts/dot_plot.h"

#include "ui/charts/chart_canvas.h"
#include "ui/text.h"

#include <QBoxLayout>
#include <QHelpEvent>
#include <QToolTip>

namespace vkdyno::ui {

DotPlot::DotPlot(Axis axis, std::vector<Look> looks)
    : axis_(std::move(axis)), looks_(std::move(looks)), canvas_(new ChartCanvas(this)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(canvas_);
    canvas_->setMinimumSize(300, 150);
    canvas_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    canvas_->setLooks(looks_);
    canvas_->viewport()->installEventFilter(this);
}

void DotPlot::setLines(std::vector<Line> lines) {
    lines_ = std::move(lines);
    redraw();
}

void DotPlot::redraw() {
    constexpr int pixelsPerTick = 80;
    std::optional<Range> values;
    for (const Line& line : lines_) {
        for (const std::optional<double>& value : line.values) {
            if (value) {
                widen(values, *value);
            }
        }
    }
    const Scale scale(axis_, values);
    std::optional<Range> positions;
    Ruler names{{}, {0.5 - static_cast<double>(std::max<std::size_t>(lines_.size(), 1)), 0.5}};
    drawn_.assign(looks_.size(), {});
    for (std::size_t index = lines_.size(); index-- > 0;) {
        const double height = -static_cast<double>(index);
        names.ticks.push_back({height, lines_[index].name.toHtmlEscaped()});
        for (std::size_t look = 0; look < looks_.size(); ++look) {
            if (const std::optional<double>& value = lines_[index].values.at(look)) {
                drawn_[look].push_back({scale.positionOf(*value), height});
                widen(positions, scale.positionOf(*value));
            }
        }
    }
    canvas_->draw(scale.ruler(scale.framing(positions, 0.05), std::max(2, width() / pixelsPerTick)), names,
                  drawn_);
}

std::optional<std::size_t> DotPlot::lineAt(QPointF pixel) const {
    const QRectF area = canvas_->plotArea();
    const double line = (pixel.y() - area.top()) / area.height() * static_cast<double>(lines_.size());
    return line >= 0 && line < static_cast<double>(lines_.size())
               ? std::optional(static_cast<std::size_t>(line))
               : std::nullopt;
}

QString DotPlot::describe(const Line& line) const {
    QStringList parts{line.name};
    for (std::size_t look = 0; look < looks_.size(); ++look) {
        if (line.values[look]) {
            parts.push_back(looks_[look].name + ": " + axis_.valueText(*line.values[look]));
        }
    }
    return parts.join('\n');
}

bool DotPlot::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::PaletteChange) {
        // Queued, because the canvas has not had the same news yet.
        QMetaObject::invokeMethod(this, &DotPlot::redraw, Qt::QueuedConnection);
    } else if (event->type() == QEvent::MouseButtonPress) {
        if (const auto line = lineAt(static_cast<QMouseEvent*>(event)->position())) {
            Q_EMIT picked(*line);
        }
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const auto line = lineAt(help->pos());
        QToolTip::showText(help->globalPos(), line ? plainToolTip(describe(lines_[*line])) : QString(), this);
        return true;
    }
    return false;
}

} // namespace vkdyno::ui
