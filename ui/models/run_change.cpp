#include "ui/models/run_change.h"

#include "report/cell_text.h"
#include "ui/text.h"

namespace vkdyno::ui {
namespace {

/// Empty if both were the same problem on the same device, as far as the results tell.
QString differencesBetween(const Row& now, const RunHeader& nowOn, const Row& before,
                           const RunHeader& beforeOn) {
    QStringList differences;
    // The sizes are among the columns before the status.
    for (const auto& [name, cell] : before.fields) {
        if (name == "status") {
            break;
        }
        if (const Cell* current = now.find(name); current && *current != cell) {
            differences.push_back(toQString(name + '=' + exactText(cell)));
        }
    }
    if (now.text("configuration") != before.text("configuration")) {
        differences.push_back(toQString(before.text("configuration")));
    }
    if (nowOn.device != beforeOn.device) {
        differences.push_back(toQString(beforeOn.device));
    }
    differences.removeAll(QString());
    return differences.empty() ? QString() : QObject::tr(" That run had %1.").arg(differences.join(", "));
}

RunChange changeBetween(const Row& now, const Row& before, std::int64_t beforeRun) {
    const double median = *now.number("median_us");
    const double earlier = *before.number("median_us");
    const bool faster = median < earlier;
    const QString amount = percentText(std::abs(median / earlier - 1));
    const QString time =
        faster ? QObject::tr("%1 less time").arg(amount) : QObject::tr("%1 more time").arg(amount);
    const QString against = QObject::tr("run %1 (%2)").arg(QString::number(beforeRun), timeText(earlier));

    const auto isBelow = [](const Row& lower, const Row& upper) {
        return lower.number("high_us") && upper.number("low_us") &&
               lower.number("high_us") < upper.number("low_us");
    };
    if (isBelow(now, before)) {
        return {Tone::Good, QObject::tr("Faster than %1: %2.").arg(against, time)};
    }
    if (isBelow(before, now)) {
        return {Tone::Bad, QObject::tr("Slower than %1: %2.").arg(against, time)};
    }
    return {Tone::Neutral,
            QObject::tr("No clear change from %1: %2, but the intervals overlap.").arg(against, time)};
}

} // namespace

std::optional<RunChange> RunChange::of(const Row& result, const RunLog& run,
                                       const std::vector<RunPointer>& session) {
    if (!result.number("median_us")) {
        return std::nullopt;
    }
    const RunHeader header = RunHeader::of(run);
    for (std::size_t index = session.size(); index-- > 0;) {
        const RunLog& earlier = *session[index];
        const RunHeader earlierHeader = RunHeader::of(earlier);
        if (earlier.number() >= run.number() || earlierHeader.command != header.command) {
            continue;
        }
        for (const Record& before : earlier.table(tables::results).records()) {
            if (sameProblem(before.row, result) && before.row.number("median_us") > 0) {
                RunChange change = changeBetween(result, before.row, earlier.number());
                change.text += differencesBetween(result, header, before.row, earlierHeader);
                return change;
            }
        }
    }
    return std::nullopt;
}

} // namespace vkdyno::ui
