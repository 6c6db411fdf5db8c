#include "ui/models/run_list_model.h"

#include "ui/text.h"

#include <QDateTime>

namespace vkdyno::ui {

RunListModel::RunListModel(const Session& session, QObject* parent)
    : QAbstractListModel(parent), runs_(session.runs()) {
    connect(&session, &Session::replaced, this, [this, &session] {
        beginResetModel();
        runs_ = session.runs();
        endResetModel();
    });
    connect(&session, &Session::runAdded, this, [this](const RunPointer& run) {
        const int row = static_cast<int>(runs_.size());
        beginInsertRows({}, row, row);
        runs_.push_back(run);
        endInsertRows();
    });
}

QModelIndex RunListModel::indexOf(const RunPointer& run) const {
    return index(static_cast<int>(std::ranges::find(runs_, run) - runs_.begin()));
}

int RunListModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(runs_.size());
}

QVariant RunListModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const RunLog& run = *runs_[index.row()];
    const RunHeader header = RunHeader::of(run);
    const QDateTime started = QDateTime::fromString(toQString(header.started), Qt::ISODate).toLocalTime();
    const QString title = QString::number(run.number()) + "  " + toQString(header.title);
    if (role == Qt::DisplayRole) {
        return title + '\n' + joined({toQString(header.command), started.toString("d MMM HH:mm")});
    }
    const QStringList lines{title, toQString(header.device), toQString(header.driver),
                            started.toString("yyyy-MM-dd HH:mm:ss")};
    return plainToolTip(lines.join('\n'));
}

} // namespace vkdyno::ui
