#include "ui/state/scratch_session.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace vkdyno::ui {
namespace {

constexpr const char* sampleMarkEnding = ".sample";

} // namespace

std::shared_ptr<ScratchSession> ScratchSession::create() {
    const bool usable = QDir().mkpath(folder()) && QFileInfo(folder()).isWritable();
    const QDir place(usable ? folder() : QDir::tempPath());
    auto scratch =
        std::make_shared<ScratchSession>(place.filePath(QUuid::createUuid().toString(QUuid::Id128)));
    scratch->lock_.tryLock();
    scratch->makeTemporary();
    return scratch;
}

std::vector<std::shared_ptr<ScratchSession>> ScratchSession::claimAbandoned() {
    const QDir place(folder());
    QStringList stems;
    // A window that died before its first run left only its lock.
    for (const char* pattern : {"*.vkdyno", "*.lock"}) {
        for (const QFileInfo& file : place.entryInfoList({pattern}, QDir::Files, QDir::Time)) {
            stems.push_back(place.filePath(file.completeBaseName()));
        }
    }
    stems.removeDuplicates();
    std::vector<std::shared_ptr<ScratchSession>> claimed;
    for (const QString& stem : stems) {
        if (auto scratch = std::make_shared<ScratchSession>(stem); scratch->lock_.tryLock()) {
            claimed.push_back(std::move(scratch));
        }
    }
    return claimed;
}

QString ScratchSession::folder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/vkdyno/unsaved";
}

ScratchSession::ScratchSession(const QString& stem)
    : stem_(stem), lock_(stem + ".lock"), untouchedSample_(QFile::exists(stem + sampleMarkEnding)) {
    // A lock is stale only when its process has gone, however old it is.
    lock_.setStaleLockTime(0);
}

ScratchSession::~ScratchSession() {
    if (temporary_) {
        for (const char* ending : {".vkdyno", ".vkdyno-journal", sampleMarkEnding}) {
            QFile::remove(stem_ + ending);
        }
    }
}

Path ScratchSession::file() const {
    return (stem_ + ".vkdyno").toStdString();
}

void ScratchSession::setUntouchedSample(bool untouched) {
    if (std::exchange(untouchedSample_, untouched) == untouched) {
        return;
    }
    QFile mark(stem_ + sampleMarkEnding);
    if (untouched) {
        mark.open(QIODevice::WriteOnly);
    } else {
        mark.remove();
    }
}

} // namespace vkdyno::ui
