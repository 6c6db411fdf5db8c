#include "ui/file_menu.h"

#include "ui/text.h"

#include <QFileDialog>
#include <QMessageBox>

namespace vkdyno::ui {

FileMenu::FileMenu(Workbench& workbench, QWidget* window)
    : QMenu(tr("&File"), window), workbench_(workbench) {
    addCommand("openWorkload", tr("Open &Workload or Shader…"), QKeySequence::Open,
               [this] { askForWorkload(); });
    addSeparator();
    addCommand("newSession", tr("&New Session"), QKeySequence::New,
               [this] { leaveSession([this] { workbench_.session.clear(); }); });
    addCommand("openSession", tr("&Open Session…"), tr("Ctrl+Shift+O"), [this] { askForSession(); });
    save_ = addCommand("save", tr("&Save Session"), QKeySequence::Save, [this] { askWhereToSave(); });
    saveAs_ = addCommand("saveAs", tr("Save Session &As…"), tr("Ctrl+Shift+S"), [this] { askWhereToSave(); });
    addSeparator();
    export_ = addCommand("export", tr("&Export CSV…"), tr("Ctrl+E"),
                         [this] { askWhereToExport(RunHeader::of(*shownRun_).mainTable); });
    exportTable_ = addMenu(tr("Export a &Table as CSV"));
    exportTable_->setObjectName("exportTable");
    addSeparator();
    addCommand("quit", tr("&Quit"), tr("Ctrl+Q"), [window] { window->close(); });

    connect(exportTable_, &QMenu::aboutToShow, this, &FileMenu::listTables);
    connect(&workbench.session, &Session::stateChanged, this, &FileMenu::followSession);
    connect(&workbench.session, &Session::failed, this, [this] { afterSaving_ = nullptr; });
    followSession();
    setShownRun(nullptr);
}

void FileMenu::openAny(const QString& name) {
    const QFileInfo file(name);
    if (file.suffix() == "vkdyno") {
        leaveSession([this, file] { workbench_.session.open(file.filesystemAbsoluteFilePath()); });
    } else {
        workbench_.workload.choose(file.isFile() ? file.absoluteFilePath() : name);
    }
}

void FileMenu::askForWorkload() {
    const QString file =
        askForFile(tr("Open Workload or Shader"),
                   tr("Workloads and shaders (*.toml *.comp *.glsl *.hlsl *.spv);;All files (*)"));
    if (!file.isEmpty()) {
        openAny(file);
    }
}

void FileMenu::setShownRun(RunPointer run) {
    shownRun_ = std::move(run);
    export_->setEnabled(shownRun_ != nullptr);
    exportTable_->setEnabled(shownRun_ != nullptr);
}

bool FileMenu::confirmLeaving() {
    if (!workbench_.session.hasUnsavedRuns()) {
        return true;
    }
    const auto answer = QMessageBox::question(
        parentWidget(), tr("Unsaved Runs"), tr("Save this session's runs before leaving it?"),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && askWhereToSave());
}

QAction* FileMenu::addCommand(const QString& name, const QString& text, const QKeySequence& keys,
                              const std::function<void()>& command) {
    QAction* action = addAction(text, keys, this, command);
    action->setObjectName(name);
    return action;
}

/// With a suggestion it asks for a file to write. Empty if the user cancels.
QString FileMenu::askForFile(const QString& title, const QString& filter, const QString& suggestion) {
    QFileDialog dialog(parentWidget(), title, folder_, filter);
    if (suggestion.isEmpty()) {
        dialog.setFileMode(QFileDialog::ExistingFile);
    } else {
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
        dialog.selectFile(suggestion);
    }
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    QString file = dialog.selectedFiles().front();
    folder_ = QFileInfo(file).absolutePath();
    return file;
}

void FileMenu::askForSession() {
    const QString file = askForFile(tr("Open Session"), tr("Sessions (*.vkdyno);;All files (*)"));
    if (!file.isEmpty()) {
        leaveSession([this, file] { workbench_.session.open(file.toStdString()); });
    }
}

bool FileMenu::askWhereToSave() {
    const QString file = askForFile(tr("Save Session"), tr("Sessions (*.vkdyno)"), "session.vkdyno");
    if (!file.isEmpty()) {
        workbench_.session.saveAs(file.toStdString());
    }
    return !file.isEmpty();
}

void FileMenu::askWhereToExport(const std::string& table) {
    // Taken now, because a job may put another run on the page while the dialog is open.
    const std::int64_t run = shownRun_->number();
    const QString file = askForFile(tr("Export CSV"), tr("CSV files (*.csv)"),
                                    toQString(fmt::format("run-{}-{}.csv", run, table)));
    if (!file.isEmpty()) {
        workbench_.session.exportCsv(run, table, file.toStdString());
    }
}

void FileMenu::leaveSession(std::function<void()> next) {
    if (!confirmLeaving()) {
        return;
    }
    if (workbench_.session.saving()) {
        afterSaving_ = std::move(next);
        workbench_.jobs.stop();
    } else {
        next();
    }
}

void FileMenu::listTables() {
    exportTable_->clear();
    for (const std::string& table : shownRun_->tableNames()) {
        exportTable_->addAction(toQString(table) + "…", this, [this, table] { askWhereToExport(table); });
    }
}

void FileMenu::followSession() {
    const Session& session = workbench_.session;
    // Jobs write straight into a session that has a name, which leaves nothing for Save to do.
    save_->setEnabled(session.hasUnsavedRuns());
    saveAs_->setEnabled(!session.runs().empty());
    if (afterSaving_ && !session.saving()) {
        std::exchange(afterSaving_, nullptr)();
    }
}

} // namespace vkdyno::ui
