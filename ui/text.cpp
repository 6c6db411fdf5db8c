#include "ui/text.h"

#include "report/cell_text.h"

#include <QLocale>
#include <QTextDocument>

namespace vkdyno::ui {

QString toQString(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

QString timeText(double microseconds) {
    return toQString(readableTime(microseconds)).replace("us", "µs");
}

QString percentText(double fraction) {
    return QString::number(100 * fraction, 'f', 1) + '%';
}

QString countText(std::int64_t count) {
    return QLocale(QLocale::English).toString(qint64{count});
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

QString problemName(const Row& row) {
    return joined({toQString(row.text("workload")), toQString(row.text("case"))});
}

bool sameProblem(const Row& first, const Row& second) {
    return first.text("workload") == second.text("workload") && first.text("case") == second.text("case");
}

QString joined(QStringList parts) {
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace vkdyno::ui
