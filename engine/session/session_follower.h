#pragma once

#include "session/session_reader.h"

#include <QDateTime>

namespace vkdyno {

/// A record, and how many its job had made before it. Labels are no job's, and are not counted.
struct PlacedRecord {
    Record record;
    std::size_t position = 0;
};

/// How many of its job's records there are of each run, by the run's number.
using RecordCounts = std::map<std::int64_t, std::size_t>;

/// Reads a session file again and again while others write it. An unchanged file is not opened.
/// Each call may come from a different thread.
class SessionFollower {
public:
    explicit SessionFollower(const Path& path) : path_(path), reader_(path) {}

    /// The records that it has not come across yet, but for those that the caller already has. A file that is
    /// still empty has none. If it throws, the next call begins at the same place.
    void readNew(const RecordCounts& known, const std::function<void(PlacedRecord)>& take);

    bool isMissing() const { return !isFile(path_); }
    /// Whether another file has taken the name of the one read so far.
    bool wasReplaced() const;

private:
    /// The inode's number is not enough, because a new file often gets that of the one just removed.
    using Identity = std::pair<std::uint64_t, QDateTime>;

    std::optional<Identity> identityNow() const;

    Path path_;
    SessionReader reader_;
    RecordCounts counts_;
    std::optional<Identity> identity_;
    /// The file's time and size, when any further write was bound to change them.
    std::optional<std::pair<QDateTime, qint64>> settled_;
};

} // namespace vkdyno
