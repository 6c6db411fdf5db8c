#include "ui/charts/plot.h"

#include "ui/charts/bands.h"
#include "ui/charts/chart_canvas.h"
#include "ui/charts/markers.h"
#include "ui/text.h"

#include <QGridLayout>
#include <QPushButton>
#include <QToolTip>
#include <QWheelEvent>

#include <cmath>

namespace vkdyno::ui {
namespace {

/// Up to this many markers in view are thinned as a cloud; beyond it, only the cloud's edges are read.
constexpr std::size_t markersWorthThinning = 20'000;
constexpr double reachInPixels = 12;
constexpr double deepestZoom = 1e-7;
/// Within the margin above the highest point.
constexpr double rugHeight = 0.985;

} // namespace

Plot::Plot(Axis x, Axis y, QWidget* parent)
    : QWidget(parent), xAxis_(std::move(x)), yAxis_(std::move(y)), canvas_(new ChartCanvas(this)),
      resetButton_(new QPushButton(tr("Reset zoom"), this)) {
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(canvas_, 0, 0);
    layout->addWidget(resetButton_, 0, 0, Qt::AlignTop | Qt::AlignRight);
    canvas_->setMinimumSize(240, 150);
    canvas_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    resetButton_->hide();
    surface()->installEventFilter(this);
    connect(resetButton_, &QPushButton::clicked, this, &Plot::resetZoom);
}

void Plot::setLayers(std::vector<Layer> layers) {
    layers_ = std::move(layers);
    drawn_.clear();
    redraw();
}

void Plot::setAxes(Axis x, Axis y) {
    xAxis_ = std::move(x);
    yAxis_ = std::move(y);
}

void Plot::resetZoom() {
    xZoomed_ = false;
    yZoomed_ = false;
    redraw();
}

QPointF Plot::pixelOf(QPointF position) const {
    return canvas_->pixelOf(position);
}

QPointF Plot::positionOf(QPointF value) const {
    return {xScale_.positionOf(value.x()), yScale_.positionOf(value.y())};
}

QWidget* Plot::surface() const {
    return canvas_->viewport();
}

bool Plot::event(QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::Show || type == QEvent::Resize || type == QEvent::PaletteChange) {
        // Queued, because the canvas has not had the same news yet.
        QMetaObject::invokeMethod(this, &Plot::redraw, Qt::QueuedConnection);
    }
    return QWidget::event(event);
}

bool Plot::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::Wheel:
        zoom(*static_cast<QWheelEvent*>(event));
        return true;
    case QEvent::MouseButtonPress:
        dragFrom_ = static_cast<QMouseEvent*>(event)->position();
        pick(dragFrom_);
        return true;
    case QEvent::MouseMove:
        if (const auto* move = static_cast<QMouseEvent*>(event); move->buttons() == Qt::LeftButton) {
            pan(move->position());
        }
        return true;
    case QEvent::MouseButtonDblClick:
        resetZoom();
        return true;
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), plainToolTip(toolTipAt(help->pos())), this);
        return true;
    }
    default:
        return false;
    }
}

void Plot::redraw() {
    if (!isVisible()) {
        return;
    }
    fitScales();
    const Range values{xScale_.valueAt(xView_.low), xScale_.valueAt(xView_.high)};
    const auto columns = static_cast<int>(width() * devicePixelRatio());
    std::vector<Look> looks;
    std::optional<Range> heights;
    drawn_.clear();
    for (const Layer& layer : layers_) {
        looks.push_back(layer.look);
        const std::size_t keepUpTo = layer.look.isMarkers() ? markersWorthThinning : std::size_t{2} * columns;
        // Bands are taken whole, or a pair might lose its first point.
        const Range wanted =
            layer.look.shape == Look::Shape::Bands ? layer.trace->xExtent().value_or(values) : values;
        for (QPointF& point : drawn_.emplace_back(layer.trace->reduced(wanted, columns, keepUpTo))) {
            point = positionOf(point);
            if (xView_.contains(point.x()) && layer.look.shape != Look::Shape::Rug) {
                widen(heights, point.y());
            }
        }
    }
    if (!yZoomed_ && (heights || !xZoomed_)) {
        yView_ = yScale_.framing(heights, 0.07);
    }
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        if (looks[index].shape == Look::Shape::Rug) {
            for (QPointF& point : drawn_[index]) {
                point.setY(std::lerp(yView_.low, yView_.high, rugHeight));
            }
        }
        if (looks[index].isMarkers()) {
            drawn_[index] = thinnedMarkers(std::move(drawn_[index]), xView_, yView_, size(), mostMarkers);
        } else if (looks[index].shape == Look::Shape::Bands) {
            drawn_[index] = bandOutline(drawn_[index], yView_);
        }
    }
    std::vector<PointLabel> labels = labels_;
    for (PointLabel& label : labels) {
        label.point = positionOf(label.point);
    }
    canvas_->setLabels(std::move(labels));
    canvas_->setLooks(looks);
    canvas_->draw(xScale_.ruler(xView_, std::max(width() / 80, 3)),
                  yScale_.ruler(yView_, std::clamp((height() - 80) / 26, 3, 10)), drawn_);
    resetButton_->setVisible(xZoomed_ || yZoomed_);
}

void Plot::fitScales() {
    std::optional<Range> xValues;
    std::optional<Range> yValues;
    for (const Layer& layer : layers_) {
        if (layer.trace->size() > 0) {
            widen(xValues, layer.trace->xExtent()->low);
            widen(xValues, layer.trace->xExtent()->high);
        }
        if (layer.trace->size() > 0 && layer.look.shape != Look::Shape::Rug) {
            widen(yValues, layer.trace->yExtent()->low);
            widen(yValues, layer.trace->yExtent()->high);
        }
    }
    const Scale x(xAxis_, xValues);
    const Scale y(yAxis_, yValues);
    // A zoom is held in positions, which mean something else on the other kind of scale.
    xZoomed_ = xZoomed_ && x.logarithmic() == xScale_.logarithmic();
    yZoomed_ = yZoomed_ && y.logarithmic() == yScale_.logarithmic();
    xScale_ = x;
    yScale_ = y;
    if (xValues) {
        xValues = Range{x.positionOf(xValues->low), x.positionOf(xValues->high)};
    }
    xWhole_ = x.framing(xValues, 0.015);
    if (!xZoomed_) {
        xView_ = xWhole_;
    }
}

void Plot::zoom(const QWheelEvent& wheel) {
    const double factor = std::pow(0.8, wheel.angleDelta().y() / 120.0);
    const QRectF area = canvas_->plotArea();
    if (wheel.modifiers().testFlag(Qt::ControlModifier)) {
        const double fraction = (area.bottom() - wheel.position().y()) / area.height();
        const Range view = yView_.scaled(factor, std::lerp(yView_.low, yView_.high, fraction));
        const bool tooDeep = view.span() < deepestZoom * std::abs(view.high);
        if (!tooDeep && std::isfinite(yScale_.valueAt(view.high))) {
            yView_ = view;
            yZoomed_ = true;
        }
    } else if (xView_.span() * factor > deepestZoom * xWhole_.span()) {
        const double fraction = (wheel.position().x() - area.left()) / area.width();
        xView_ = xView_.scaled(factor, std::lerp(xView_.low, xView_.high, fraction));
        xZoomed_ = xView_.span() < xWhole_.span();
    }
    redraw();
}

void Plot::pan(QPointF to) {
    const QPointF moved = to - std::exchange(dragFrom_, to);
    const QRectF area = canvas_->plotArea();
    if (xZoomed_) {
        xView_ = xView_.shifted(-moved.x() / area.width() * xView_.span());
    }
    if (yZoomed_) {
        yView_ = yView_.shifted(moved.y() / area.height() * yView_.span());
    }
    redraw();
}

void Plot::pick(QPointF pixel) {
    if (const auto hit = pointNear(pixel); hit && layers_[hit->layer].look.isMarkers()) {
        Q_EMIT picked(hit->value.x());
    }
}

/// A marker within reach goes before any line.
std::optional<Plot::Hit> Plot::pointNear(QPointF pixel) const {
    std::optional<Hit> hit;
    double nearest = 2 * reachInPixels;
    for (std::size_t layer = 0; layer < drawn_.size(); ++layer) {
        if (layers_[layer].look.shape == Look::Shape::Bands) {
            continue;
        }
        const double handicap = layers_[layer].look.isMarkers() ? 0 : reachInPixels;
        for (const QPointF position : drawn_[layer]) {
            const double distance = QLineF(pixelOf(position), pixel).length();
            if (distance <= reachInPixels && distance + handicap <= nearest) {
                nearest = distance + handicap;
                hit = {layer, {xScale_.valueAt(position.x()), yScale_.valueAt(position.y())}};
            }
        }
    }
    return hit;
}

QString Plot::bandsAt(QPointF pixel) const {
    QStringList lines;
    for (std::size_t layer = 0; layer < drawn_.size(); ++layer) {
        if (layers_[layer].look.shape == Look::Shape::Bands && layers_[layer].describe) {
            if (const auto band = bandNear(drawn_[layer], xView_, canvas_->plotArea(), pixel.x())) {
                lines.push_back(layers_[layer].describe({xScale_.valueAt(band->low), 0}));
            }
        }
    }
    return lines.join('\n');
}

QString Plot::toolTipAt(QPointF pixel) const {
    const auto hit = pointNear(pixel);
    if (!hit) {
        const QString bands = bandsAt(pixel);
        return bands.isEmpty()
                   ? tr("The wheel zooms (with Ctrl, upwards), dragging pans, a double click resets.")
                   : bands;
    }
    const Layer& layer = layers_[hit->layer];
    QStringList lines{layer.describe ? layer.describe(hit->value) : layer.look.name,
                      xAxis_.title + ": " + xAxis_.valueText(hit->value.x())};
    if (layer.look.shape != Look::Shape::Rug) {
        lines.push_back(yAxis_.title + ": " + yAxis_.valueText(hit->value.y()));
    }
    lines.removeAll(QString());
    return lines.join('\n');
}

} // namespace vkdyno::ui
