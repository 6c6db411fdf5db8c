#include "ui/state/recent_files.h"

#include "ui/state/preferences.h"

#include <QFileInfo>

namespace vkdyno::ui {
namespace {

constexpr const char* recentFilesKey = "recentFiles";
constexpr qsizetype mostRecentFiles = 10;

} // namespace

QStringList RecentFiles::files() const {
    QStringList files = preferences().value(recentFilesKey).toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

void RecentFiles::add(const QString& file) {
    QStringList files = preferences().value(recentFilesKey).toStringList();
    files.push_front(QFileInfo(file).absoluteFilePath());
    files.removeDuplicates();
    preferences().setValue(recentFilesKey, files.mid(0, mostRecentFiles));
    Q_EMIT changed();
}

void RecentFiles::clear() {
    preferences().remove(recentFilesKey);
    Q_EMIT changed();
}

} // namespace vkdyno::ui
