#pragma once

#include "core/files.h"
#include "core/run_header.h"
#include "ui/state/held_run.h"

#include <QCoroFwd>
#include <QObject>
#include <QTemporaryDir>
#include <QThreadPool>

namespace vkdyno::ui {

/// One of the run's tables, which keeps the run alive.
std::shared_ptr<const Table> tableOf(const RunPointer& run, std::string_view name);

/// The runs that the window shows, and the file that holds them: a scratch file until the user names one.
class Session : public QObject {
    Q_OBJECT

public:
    std::vector<RunPointer> runs() const;
    /// The user's name for the file; empty until it is saved.
    Path name() const { return destination_.empty() ? savedFile_ : destination_; }
    bool hasUnsavedRuns() const { return !runs_.empty() && name().empty(); }
    /// Whether a save has been asked for and its file is not complete yet.
    bool saving() const { return !destination_.empty(); }
    /// Whether a file is being read or copied. No job may begin writing meanwhile.
    bool busy() const { return operations_ > 0; }

    void clear();
    /// If the file cannot be read, the session stays as it is.
    void open(const Path& file);
    /// During a job this copies what there is now, and copies again when the job has ended.
    void saveAs(const Path& file);
    /// An empty `table` is the run's main one.
    void exportCsv(std::int64_t run, const std::string& table, const Path& file);

    /// Returns the file that the job is to append to.
    Path beginWriting();
    void append(std::vector<Record> records);
    void endWriting();

Q_SIGNALS:
    /// Every run has been replaced, by another file's or by none.
    void replaced();
    void runAdded(const vkdyno::ui::RunPointer& run);
    void runGrew(const vkdyno::ui::RunPointer& run);
    void stateChanged();
    void succeeded(const QString& message);
    void failed(const QString& message);

private:
    using Runs = std::vector<HeldRun>;

    QCoro::Task<void> read(Path file);
    QCoro::Task<void> copyToDestination();
    QCoro::Task<void> writeCsv(std::int64_t run, std::string table, Path file);
    void replace(Runs runs, Path file);
    void countOperations(int change);
    Path workingFile() const;

    Runs runs_;
    Path savedFile_;
    Path destination_;
    bool writing_ = false;
    bool copying_ = false;
    int operations_ = 0;
    /// Counts requests for other runs, so that a slow file never replaces one asked for later.
    int generation_ = 0;
    QTemporaryDir scratch_;
    /// Last, so that its work ends before the scratch folder goes.
    QThreadPool pool_;
};

} // namespace vkdyno::ui
