#include "session/session_writer.h"

#include "session/database.h"

namespace vkdyno {
namespace {

constexpr auto commitInterval = std::chrono::milliseconds(400);

void commitRecords(Database& database, std::int64_t run, const std::vector<Record>& records) {
    database.execute("BEGIN IMMEDIATE");
    // What a deleted run goes on to record would come back as a run without its beginning.
    if (database.hasRun(run)) {
        database.insertRecords(run, records);
    }
    database.execute("COMMIT");
}

} // namespace

SessionWriter::SessionWriter(Path path) : path_(std::move(path)) {
    Database database(path_, Database::Access::Append);
    run_ = database.execute("INSERT INTO runs DEFAULT VALUES").lastInsertId().toLongLong();
    thread_ = std::jthread([this](const std::stop_token& stop) { commitUntilStopped(stop); });
}

void SessionWriter::append(Record record) {
    const std::scoped_lock lock(mutex_);
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    pending_.push_back(std::move(record));
}

void SessionWriter::flush() {
    std::unique_lock lock(mutex_);
    isFlushWanted_ = true;
    wake_.notify_all();
    wake_.wait(lock, [this] { return !isFlushWanted_ || failure_; });
    if (failure_) {
        std::rethrow_exception(failure_);
    }
}

void SessionWriter::finish() {
    thread_ = {};
    if (failure_) {
        std::rethrow_exception(failure_);
    }
}

void SessionWriter::commitUntilStopped(const std::stop_token& stop) {
    try {
        Database database(path_, Database::Access::Append);
        for (bool last = false; !last;) {
            std::unique_lock lock(mutex_);
            wake_.wait_for(lock, stop, commitInterval, [this] { return isFlushWanted_; });
            const bool isFlush = isFlushWanted_;
            last = stop.stop_requested();
            const std::vector<Record> records = std::exchange(pending_, {});
            lock.unlock();
            if (!records.empty()) {
                commitRecords(database, run_, records);
            }
            if (isFlush) {
                lock.lock();
                isFlushWanted_ = false;
                wake_.notify_all();
            }
        }
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        failure_ = std::current_exception();
        wake_.notify_all();
    }
}

} // namespace vkdyno
