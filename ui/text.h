#pragma once

#include "core/record.h"

#include <QString>

namespace vkdyno::ui {

QString toQString(std::string_view text);

/// A time in the unit that suits it, such as "93.20 µs".
QString timeText(double microseconds);

/// A fraction as a percentage with one decimal.
QString percentText(double fraction);

/// A whole number with its thousands set apart.
QString countText(std::int64_t count);

/// Qt guesses whether a tooltip is markup. This one reads as written, whatever the user's text holds.
QString plainToolTip(const QString& text);

/// "blur" or "blur · N=1024", from a row that has a workload and a case.
QString problemName(const Row& row);

bool sameProblem(const Row& first, const Row& second);

/// The parts that are not empty, with a dot between them.
QString joined(QStringList parts);

} // namespace vkdyno::ui
