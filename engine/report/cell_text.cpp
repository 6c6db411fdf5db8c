#include "report/cell_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace vkdyno {
namespace {

std::string fourDigits(double value) {
    if (value == 0 || !std::isfinite(value)) {
        return fmt::format("{}", value);
    }
    const int wholeDigits = static_cast<int>(std::floor(std::log10(std::abs(value)))) + 1;
    return fmt::format("{:.{}f}", value, std::clamp(4 - wholeDigits, 0, 9));
}

} // namespace

std::string exactText(const Cell& cell) {
    if (const auto* whole = std::get_if<std::int64_t>(&cell)) {
        return fmt::format("{}", *whole);
    }
    if (const auto* real = std::get_if<double>(&cell)) {
        return fmt::format("{}", *real);
    }
    if (const auto* text = std::get_if<std::string>(&cell)) {
        return *text;
    }
    const auto* figure = std::get_if<Figure>(&cell);
    return figure && figure->available() ? fmt::format("{:.9g}", figure->value) : "";
}

std::string readableText(const Cell& cell) {
    const auto* figure = std::get_if<Figure>(&cell);
    if (!figure) {
        return exactText(cell);
    }
    if (!figure->available()) {
        return "-";
    }
    const bool fixed = figure->unit == "ms" || figure->unit == "x";
    return (isModelled(cell) ? "~" : "") +
           (fixed ? fmt::format("{:.3f}", figure->value) : fourDigits(figure->value));
}

std::string readableTime(double microseconds) {
    if (microseconds >= 1e6) {
        return fourDigits(microseconds / 1e6) + " s";
    }
    return microseconds >= 1e3 ? fourDigits(microseconds / 1e3) + " ms" : fourDigits(microseconds) + " us";
}

bool isModelled(const Cell& cell) {
    const auto* figure = std::get_if<Figure>(&cell);
    return figure && figure->origin == Origin::Modelled;
}

} // namespace vkdyno
