#pragma once

#include "support/test_main.h"
#include "ui/pages/page.h"
#include "ui/shell/main_window.h"

#include <QMessageBox>

class QAbstractItemView;
class QTreeWidgetItem;

namespace vkdyno::test {

void turnWheel(QWidget& widget, QPointF at, int notches);
void clickEntry(QAbstractItemView& list, int row);

/// The records as the window holds the run of that number.
ui::RunPointer heldRun(std::int64_t number, std::vector<Record> records);

/// The path of vkdyno or vkdyno-cli in this build.
QString builtProgram(const QString& name);

/// The real window, worked as a user works it, with a folder of files to open.
/// It holds scale.toml, which has three configurations that fit a device and one that does not, and its
/// shader scale.comp.
class WindowDriver {
public:
    enum class Launch {
        First, ///< with nothing remembered
        Again, ///< with what earlier windows remembered
    };

    explicit WindowDriver(Launch launch = Launch::First);

    ui::Workbench& workbench() { return workbench_; }
    ui::MainWindow& window() { return window_; }

    QString path(const QString& name) const { return folder_.filePath(name); }
    QString read(const QString& name) const;
    /// By renaming a new file over the old one, as many editors save.
    void write(const QString& name, const QString& text) const;

    /// The page that is showing, which must not be the start page.
    ui::Page& page() const;
    bool onStartPage() const;

    /// A widget of the page that is showing, or else of the inspector, the job bar or the rest of the window.
    template <typename Widget>
    Widget& find(const QString& name = {}) const {
        auto* own = page().findChild<Widget*>(name);
        own = own ? own : findInWindow<QWidget>("inspector").template findChild<Widget*>(name);
        return own ? *own : findInWindow<Widget>(name);
    }

    template <typename Object>
    Object& findInWindow(const QString& name = {}) const {
        return found(window_.findChild<Object*>(name), name);
    }

    /// Of a label on the page; empty if it is hidden.
    QString text(const QString& label) const;
    /// What ended the latest job, or is wrong with the kernel's files.
    QString failure() const { return workbench_.failure(); }
    /// The entries of the Problems list, a line each.
    QString problems() const;
    int rows(const QString& table) const;
    /// What a row of the table shows, with bars between its cells.
    QString line(const QString& table, int row) const;
    QString cell(const QString& table, int row, std::string_view column) const;
    /// The titles of those that are showing.
    QStringList tabs(const QString& widget) const;

    /// On the middle of the window, or on that widget.
    void drop(const QString& name, const QWidget* target = nullptr);
    /// Drops it, and waits until it has been read.
    void load(const QString& workload);
    /// Saves the runs as a session, and opens that.
    void openSession(const std::vector<std::vector<Record>>& runs);
    /// A subject in the tree, or a view of the selected kernel.
    void goTo(const QString& title);
    /// By its place in the session.
    void selectRun(int place);
    QTreeWidgetItem& entryOfRun(int place) const;
    /// Clicks the button that starts the page's job.
    void start();
    void clickProblem(const QString& part);
    void click(const QString& button);
    /// One that is not on a job's page.
    void clickInWindow(const QString& button);
    void press(const QKeySequence& keys);
    void trigger(const QString& action);
    /// Until no job runs and no file is being read or written.
    void waitUntilIdle();

    /// These two answer the next such dialog to open.
    void willChooseFile(const QString& name);
    void willAnswer(QMessageBox::StandardButton button);
    /// Offers each modal dialog to `answer` until it returns true.
    void onDialog(const std::function<bool(QWidget*)>& answer);

private:
    template <typename Object>
    static Object& found(Object* object, const QString& name) {
        if (!object) {
            qFatal("the window has no '%s'", qPrintable(name));
        }
        return *object;
    }

    Launch launch_;
    QTemporaryDir folder_;
    ui::Workbench workbench_;
    ui::MainWindow window_{workbench_};
};

} // namespace vkdyno::test
