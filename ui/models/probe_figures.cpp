#include "ui/models/probe_figures.h"

#include "core/run_header.h"
#include "ui/text.h"

namespace vkdyno::ui {

Record readableFigure(const Row& probed) {
    const auto* found = std::get_if<Figure>(probed.find("value"));
    Figure value = found ? *found : Figure();
    value.unit = probed.text("unit");
    return {tables::probe,
            {{{"probed_figure", probed.text("title")},
              {"probed_value", value},
              {"confidence", probed.text("confidence")}}}};
}

QString figureDetails(const Row& probed) {
    QStringList parts{toQString(probed.text("title"))};
    const auto low = probed.number("low");
    const auto high = probed.number("high");
    if (low && high && *low < *high) {
        const std::string unit = probed.text("unit");
        parts.push_back(
            QObject::tr("between %1 and %2").arg(quantityText(*low, unit), quantityText(*high, unit)));
    }
    if (probed.text("curve").empty()) {
        parts.push_back(QObject::tr("no curve"));
    }
    parts.push_back(sentenceText(probed.text("note")));
    return joined(parts);
}

} // namespace vkdyno::ui
