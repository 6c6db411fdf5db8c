#include "ui/state/session.h"

#include "jobs/export.h"
#include "session/session_reader.h"
#include "ui/state/background.h"
#include "ui/text.h"

#include <QCoroFuture>
#include <QFileInfo>
#include <QPointer>

#include <set>

namespace vkdyno::ui {
namespace {

/// Appends the record to its run, which is made if it is new, and returns that run.
RunPointer fileUnderRun(std::vector<HeldRun>& runs, Record record) {
    const auto found = std::find_if(runs.rbegin(), runs.rend(),
                                    [&](const auto& run) { return run.log()->number() == record.run; });
    HeldRun& run = found == runs.rend() ? runs.emplace_back() : *found;
    run.append(std::move(record));
    return run.log();
}

} // namespace

std::shared_ptr<const Table> tableOf(const RunPointer& run, std::string_view name) {
    return {run, &run->table(name)};
}

std::vector<RunPointer> Session::runs() const {
    std::vector<RunPointer> logs;
    std::ranges::transform(runs_, std::back_inserter(logs), &HeldRun::log);
    return logs;
}

void Session::clear() {
    ++generation_;
    replace({}, {});
}

void Session::open(const Path& file) {
    read(file);
}

void Session::saveAs(const Path& file) {
    if (!savedFile_.empty() && QFileInfo(file) == QFileInfo(savedFile_)) {
        return;
    }
    destination_ = file;
    copyToDestination();
}

void Session::exportCsv(std::int64_t run, const std::string& table, const Path& file) {
    writeCsv(run, table, file);
}

Path Session::beginWriting() {
    // Only here is it certain that nothing still uses what an earlier session left in the scratch file.
    if (runs_.empty() || !savedFile_.empty()) {
        QFile::remove(scratch_.filePath("unsaved.vkdyno"));
    }
    writing_ = true;
    return workingFile();
}

void Session::append(std::vector<Record> records) {
    const std::size_t known = runs_.size();
    std::set<RunPointer> grown;
    for (Record& record : records) {
        grown.insert(fileUnderRun(runs_, std::move(record)));
    }
    for (std::size_t index = known; index < runs_.size(); ++index) {
        grown.erase(runs_[index].log());
        Q_EMIT runAdded(runs_[index].log());
        Q_EMIT stateChanged();
    }
    for (const RunPointer& run : grown) {
        Q_EMIT runGrew(run);
    }
}

void Session::endWriting() {
    writing_ = false;
    copyToDestination();
}

QCoro::Task<void> Session::read(Path file) {
    const QPointer alive(this);
    const int generation = ++generation_;
    const auto runs = std::make_shared<Runs>();
    const QFuture<Outcome> reading = inBackground(
        [runs, file] {
            SessionReader(file).readNew([&](Record record) { fileUnderRun(*runs, std::move(record)); });
        },
        &pool_);
    countOperations(+1);
    const Outcome outcome = co_await reading;
    if (!alive) {
        co_return;
    }
    if (outcome.ending != Ending::Fine) {
        Q_EMIT failed(toQString(outcome.error));
    } else if (generation == generation_) {
        replace(std::move(*runs), file);
        Q_EMIT succeeded(tr("Opened %1").arg(toQString(file.string())));
    }
    countOperations(-1);
}

QCoro::Task<void> Session::copyToDestination() {
    if (copying_ || destination_.empty()) {
        co_return;
    }
    const QPointer alive(this);
    const Path to = destination_;
    const bool whole = !writing_;
    const QFuture<Outcome> copy = inBackground([from = workingFile(), to] { copySession(from, to); }, &pool_);
    copying_ = true;
    countOperations(+1);
    const Outcome outcome = co_await copy;
    if (!alive) {
        co_return;
    }
    copying_ = false;
    const bool stillWanted = destination_ == to;
    if (stillWanted && outcome.ending != Ending::Fine) {
        destination_.clear();
        Q_EMIT failed(toQString(outcome.error));
    } else if (stillWanted && whole) {
        savedFile_ = std::exchange(destination_, {});
        Q_EMIT succeeded(tr("Saved %1").arg(toQString(to.string())));
    } else if (stillWanted && writing_) {
        Q_EMIT succeeded(tr("Saved %1; the rest follows when the job ends").arg(toQString(to.string())));
    } else {
        copyToDestination();
    }
    countOperations(-1);
}

/// The run is read back from the file because the one in memory may grow while it is being printed.
QCoro::Task<void> Session::writeCsv(std::int64_t run, std::string table, Path file) {
    const QPointer alive(this);
    const QFuture<Outcome> writing =
        inBackground([from = workingFile(), run, table,
                      file] { exportRunToFile(SessionReader(from).readRun(run), table, Format::Csv, file); },
                     &pool_);
    countOperations(+1);
    const Outcome outcome = co_await writing;
    if (!alive) {
        co_return;
    }
    if (outcome.ending == Ending::Fine) {
        Q_EMIT succeeded(tr("Exported %1").arg(toQString(file.string())));
    } else {
        Q_EMIT failed(toQString(outcome.error));
    }
    countOperations(-1);
}

void Session::replace(Runs runs, Path file) {
    runs_ = std::move(runs);
    savedFile_ = std::move(file);
    destination_.clear();
    Q_EMIT replaced();
    Q_EMIT stateChanged();
}

void Session::countOperations(int change) {
    operations_ += change;
    Q_EMIT stateChanged();
}

Path Session::workingFile() const {
    return savedFile_.empty() ? Path(scratch_.filePath("unsaved.vkdyno").toStdString()) : savedFile_;
}

} // namespace vkdyno::ui
