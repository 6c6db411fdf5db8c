#pragma once

#include "ui/state/workbench.h"

#include <QMenu>

namespace vkdyno::ui {

/// The File menu, with the dialogs that ask for file names and about unsaved runs.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(Workbench& workbench, QWidget* window);

    /// A session, a workload file, a shader or a built-in id.
    void openAny(const QString& name);
    void askForWorkload();
    /// The run that the export commands are for; null for none.
    void setShownRun(RunPointer run);

    /// Offers to save unsaved runs. False if the user would rather stay. A save may be under way afterwards.
    bool confirmLeaving();

private:
    QAction* addCommand(const QString& name, const QString& text, const QKeySequence& keys,
                        const std::function<void()>& command);
    QString askForFile(const QString& title, const QString& filter, const QString& suggestion = {});
    void askForSession();
    bool askWhereToSave();
    void askWhereToExport(const std::string& table);
    void leaveSession(std::function<void()> next);
    void listTables();
    void followSession();

    Workbench& workbench_;
    RunPointer shownRun_;
    /// Where the dialogs begin.
    QString folder_;
    /// Waits for the session to be saved.
    std::function<void()> afterSaving_;
    QAction* save_ = nullptr;
    QAction* saveAs_ = nullptr;
    QAction* export_ = nullptr;
    QMenu* exportTable_ = nullptr;
};

} // namespace vkdyno::ui
