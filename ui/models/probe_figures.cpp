#include "ui/models/probe_figures.h"

#include "core/run_header.h"
#include "ui/text.h"

namespace vkdyno::ui {

Record readableFigure(const Row& probed) {
    const std::string unit = probed.text("unit");
    const auto* found = std::get_if<Figure>(probed.find("value"));
    Figure value = found ? *found : Figure();
    value.unit = unit;

    QString range;
    const auto low = probed.number("low");
    const auto high = probed.number("high");
    if (low && high && *low < *high) {
        const QString from = quantityText(*low, unit);
        const QString to = quantityText(*high, unit);
        const bool sameUnit = from.section(' ', 1) == to.section(' ', 1);
        range = QObject::tr("%1 to %2").arg(sameUnit ? from.section(' ', 0, 0) : from, to);
    }
    return {tables::probe,
            {{{"probed_figure", probed.text("title")},
              {"probed_value", value},
              {"confidence", probed.text("confidence")},
              {"probed_range", range.toStdString()}}}};
}

} // namespace vkdyno::ui
