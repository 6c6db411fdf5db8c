#pragma once

#include "ui/state/session.h"

#include <QAbstractListModel>

namespace vkdyno::ui {

/// The session's runs, oldest first.
class RunListModel : public QAbstractListModel {
    Q_OBJECT

public:
    RunListModel(const Session& session, QObject* parent);

    RunPointer runAt(const QModelIndex& index) const { return runs_.at(index.row()); }
    /// Invalid if the run is not listed.
    QModelIndex indexOf(const RunPointer& run) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    std::vector<RunPointer> runs_;
};

} // namespace vkdyno::ui
