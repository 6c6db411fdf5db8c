#pragma once

#include <QObject>

namespace vkdyno::ui {

/// The sessions, workloads and shaders that the user has opened or saved, in this window or another.
class RecentFiles : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Newest first, without those that are no longer there.
    QStringList files() const;
    void add(const QString& file);
    void clear();

Q_SIGNALS:
    void changed();
};

} // namespace vkdyno::ui
