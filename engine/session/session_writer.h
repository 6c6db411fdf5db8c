#pragma once

#include "core/files.h"
#include "core/record.h"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

namespace vkdyno {

/// Appends one run to a session file. A thread of its own commits twice a second, so the disk never stalls
/// a measurement and a long dispatch never holds back what came before it.
class SessionWriter {
public:
    /// Creates the file if it is missing, and takes the next run number in it.
    explicit SessionWriter(Path path);

    std::int64_t run() const { return run_; }

    /// Throws if an earlier commit failed.
    void append(Record record);
    /// Returns once all that was appended is on the disk.
    void flush();
    /// Commits the rest, and throws if anything could not be written.
    void finish();

private:
    void commitUntilStopped(const std::stop_token& stop);

    Path path_;
    std::int64_t run_ = 0;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::vector<Record> pending_;
    bool isFlushWanted_ = false;
    std::exception_ptr failure_;
    std::jthread thread_;
};

} // namespace vkdyno
