#include "report/html/markup.h"

#include <QString>
#include <fmt/format.h>

#include <algorithm>

namespace vkdyno::report {

std::string escaped(const std::string& text) {
    const auto isForbidden = [](QChar character) {
        return (character < u' ' && character != u'\n' && character != u'\r' && character != u'\t') ||
               character.unicode() >= 0xfffe;
    };
    QString safe = QString::fromStdString(text).toHtmlEscaped();
    std::ranges::replace_if(safe, isForbidden, QChar(QChar::ReplacementCharacter));
    return safe.toStdString();
}

std::string element(std::string_view tag, const std::string& text, std::string_view cssClass) {
    const std::string attribute = cssClass.empty() ? "" : fmt::format(R"( class="{}")", cssClass);
    return fmt::format("<{0}{1}>{2}</{0}>", tag, attribute, escaped(text));
}

} // namespace vkdyno::report
