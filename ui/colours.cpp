#include "ui/colours.h"

#include <array>
#include <cmath>

namespace vkdyno::ui {
namespace {

struct Shades {
    QRgb onLight;
    QRgb onDark;

    QColor on(const QPalette& palette) const {
        return palette.color(QPalette::Base).lightness() < 128 ? onDark : onLight;
    }
};

} // namespace

QColor toneColour(const QPalette& palette, Tone tone) {
    constexpr std::array<Shades, 4> tones{
        {{0x007a59, 0x3fc9a0}, {0x0072b2, 0x56b4e9}, {0xa06a00, 0xe69f00}, {0xc44a00, 0xff8548}}};
    return tones.at(static_cast<std::size_t>(tone)).on(palette);
}

QColor seriesColour(const QPalette& palette, int index) {
    constexpr std::array<Shades, 6> series{{{0x0072b2, 0x56b4e9},
                                            {0xe69f00, 0xf0e442},
                                            {0x009e73, 0x3fc9a0},
                                            {0xcc79a7, 0xcc79a7},
                                            {0x56b4e9, 0x2f86c4},
                                            {0x444444, 0xcccccc}}};
    return series.at(index % series.size()).on(palette);
}

QColor tinted(const QPalette& palette, const QColor& colour, float strength) {
    const QColor base = palette.color(QPalette::Base);
    return QColor::fromRgbF(std::lerp(base.redF(), colour.redF(), strength),
                            std::lerp(base.greenF(), colour.greenF(), strength),
                            std::lerp(base.blueF(), colour.blueF(), strength));
}

QColor quietColour(const QPalette& palette) {
    return tinted(palette, palette.color(QPalette::Text), 0.65F);
}

} // namespace vkdyno::ui
