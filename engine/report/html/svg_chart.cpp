#include "report/html/svg_chart.h"

#include "report/charts/frame.h"
#include "report/html/markup.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace vkdyno::report {
namespace {

/// From a label's middle to its baseline.
constexpr double baselineDrop = 4;

std::string svgTip(const std::string& text) {
    return text.empty() ? "" : element("title", text);
}

std::string svgText(double x, double y, const char* anchor, const std::string& text,
                    const std::string& tip = "") {
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}{}</text>)", x, y + baselineDrop,
                       anchor, svgTip(tip), escaped(text));
}

std::string svgLine(const char* cssClass, double x1, double y1, double x2, double y2,
                    const std::string& tip = "") {
    return fmt::format(R"(<path class="{}" d="M{:.1f} {:.1f}L{:.1f} {:.1f}">{}</path>)", cssClass, x1, y1, x2,
                       y2, svgTip(tip));
}

/// Wide enough to see, however narrow its interval.
std::string svgBox(const char* cssClass, double left, double top, double right, double bottom,
                   const std::string& tip = "") {
    return fmt::format(R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}">{}</rect>)",
                       cssClass, left, top, std::max(1.5, right - left), bottom - top, svgTip(tip));
}

std::string svgMarker(Shape shape, double x, double y, double radius, const std::string& tip) {
    if (shape == Shape::Crosses) {
        return fmt::format(R"(<path class="stroke" d="M{:.1f} {:.1f}l6 6m0 -6l-6 6">{}</path>)", x - 3, y - 3,
                           svgTip(tip));
    }
    return fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{}">{}</circle>)",
                       shape == Shape::Rings ? "stroke" : "solid", x, y, radius, svgTip(tip));
}

std::string inInk(Ink ink, const std::string& marks) {
    constexpr std::array names{"main", "accent", "muted"};
    return fmt::format("<g class=\"{}\">{}</g>\n", names.at(static_cast<std::size_t>(ink)), marks);
}

class SvgPainter {
public:
    explicit SvgPainter(const Chart& chart) : chart_(chart), frame_(Frame::of(chart)) {}

    std::string paint() const {
        std::string svg = fmt::format(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="{}">)", frame_.width,
                                      frame_.height, escaped(chart_.title));
        svg += "\n" + xAxis() + (chart_.rows.empty() ? yAxis() : rowLabels()) + "\n" + legend();
        for (const Layer& layer : chart_.layers) {
            svg += inInk(layer.ink, marks(layer));
        }
        return svg + "</svg>";
    }

private:
    std::string xAxis() const {
        std::string svg;
        for (const Tick& tick : frame_.x.ticks(chart_.halfWidth ? 58 : 70)) {
            const double x = frame_.x.pixel(tick.value);
            svg += svgLine("grid", x, frame_.top, x, frame_.bottom);
            svg += svgText(x, frame_.bottom + 12, "middle", tick.label);
        }
        svg += svgLine("axis", frame_.left, frame_.bottom, frame_.right, frame_.bottom);
        return svg +
               svgText((frame_.left + frame_.right) / 2, frame_.height - 12, "middle", frame_.x.title());
    }

    std::string yAxis() const {
        std::string svg;
        for (const Tick& tick : frame_.y.ticks(24)) {
            const double y = frame_.y.pixel(tick.value);
            svg += svgLine("grid", frame_.left, y, frame_.right, y);
            svg += svgText(frame_.left - 6, y, "end", tick.label);
        }
        // A title that is longer than the plot is high needs the whole height.
        const bool fits = labelWidth(frame_.y.title()) < frame_.bottom - frame_.top;
        const double middle = fits ? (frame_.top + frame_.bottom) / 2 : frame_.height / 2;
        return svg + fmt::format(R"svg(<g class="upright" transform="rotate(-90)">{}</g>)svg",
                                 svgText(-middle, 9, "middle", frame_.y.title()));
    }

    std::string rowLabels() const {
        std::string svg;
        double index = 0;
        for (const ChartRow& row : chart_.rows) {
            const double y = frame_.level(chart_, index);
            svg += svgLine("grid", frame_.left, y, frame_.right, y);
            svg += svgText(frame_.left - 8, y, "end", rowLabel(row.name), row.name);
            svg += svgText(frame_.right + 8, y, "start", rowLabel(row.value));
            index += 1;
        }
        return svg;
    }

    static std::string swatch(Shape shape, double x, double y) {
        switch (shape) {
        case Shape::Line:
            return svgLine("stroke", x - 7, y, x + 7, y);
        case Shape::Rules:
            return svgLine("rule", x, y - 7, x, y + 7);
        case Shape::Bands:
            return svgBox("band", x - 6, y - 6, x + 6, y + 6);
        case Shape::Bars:
        case Shape::Columns:
            return svgBox("bar", x - 6, y - 6, x + 6, y + 6);
        default:
            return svgMarker(shape, x, y, 4, "");
        }
    }

    std::string legend() const {
        constexpr double y = 12;
        std::string svg;
        double x = frame_.left + 7;
        for (const Layer& layer : chart_.layers) {
            if (!layer.name.empty() && !layer.points.empty()) {
                svg += inInk(layer.ink, swatch(layer.shape, x, y)) + svgText(x + 12, y, "start", layer.name);
                x += labelWidth(layer.name) + 34;
            }
        }
        return svg;
    }

    std::string marks(const Layer& layer) const {
        const bool isLine = layer.shape == Shape::Line && layer.points.size() > 1;
        std::string svg;
        for (const Point& point : layer.points) {
            svg += isLine
                       ? fmt::format("{:.1f},{:.1f} ", frame_.x.pixel(point.x), frame_.level(chart_, point.y))
                       : mark(layer.shape, point);
        }
        return isLine ? fmt::format(R"(<polyline class="line" points="{}">{}</polyline>)", svg,
                                    svgTip(layer.name.empty() ? chart_.title : layer.name))
                      : svg;
    }

    std::string mark(Shape shape, const Point& point) const {
        const double x = frame_.x.pixel(point.x);
        const double y = frame_.level(chart_, point.y);
        const double low = frame_.x.pixel(point.low);
        const double high = frame_.x.pixel(point.high);
        switch (shape) {
        case Shape::Bars:
            return svgBox("bar", frame_.x.pixel(0), y - 7, x, y + 7, point.tip);
        case Shape::Columns:
            return svgBox("bar", low, y, high, frame_.bottom, point.tip);
        case Shape::Rules:
            return svgLine("rule", x, frame_.top, x, frame_.bottom, point.tip);
        case Shape::Bands:
            return svgBox("band", low, frame_.top, high, frame_.bottom, point.tip);
        default:
            break;
        }
        const std::string whisker =
            point.low <= point.high
                ? fmt::format(R"(<path class="stroke" d="M{:.1f} {:.1f}v10m0 -5H{:.1f}m0 -5v10"/>)", low,
                              y - 5, high)
                : "";
        return whisker + svgMarker(shape, x, y, chart_.rows.empty() ? 2.5 : 4, point.tip);
    }

    const Chart& chart_;
    Frame frame_;
};

} // namespace

std::string svgOf(const Chart& chart) {
    return SvgPainter(chart).paint();
}

} // namespace vkdyno::report
