#include "window_driver.h"

#include "session/session_writer.h"
#include "support/sample.h"
#include "ui/shell/subject_tree.h"
#include "ui/shell/workspace.h"
#include "ui/state/preferences.h"
#include "ui/views/table/table_view.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QSignalSpy>
#include <QTabBar>
#include <QTabWidget>

namespace vkdyno::test {
namespace {

constexpr const char* scaleShader = R"(#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint GROUP = 32;
layout(binding = 0) readonly buffer Source { float source[]; };
layout(binding = 1) writeonly buffer Target { float target[]; };
void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < target.length()) {
        target[i] = 2.0 * source[i];
    }
}
)";

constexpr const char* scaleWorkload = R"(shader = "scale.comp"
threads = ["N"]
[sizes]
N = 4096
[data]
source = { count = "N" }
target = { count = "N" }
[tune]
GROUP = [32, 64, 128, 65536]
)";

void clickItem(QTreeWidget& tree, const QTreeWidgetItem& item) {
    tree.scrollToItem(&item);
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualItemRect(&item).center());
}

WindowDriver::Launch preparedFor(WindowDriver::Launch launch) {
    if (launch != WindowDriver::Launch::Again) {
        ui::preferences().clear();
    }
    return launch;
}

} // namespace

void clickEntry(QAbstractItemView& list, int row) {
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualRect(list.model()->index(row, 0)).center());
}

ui::RunPointer heldRun(std::int64_t number, std::vector<Record> records) {
    const auto run = std::make_shared<ui::HeldRun>();
    std::ranges::for_each(numbered(number, std::move(records)),
                          [&](const Record& record) { run->add(record); });
    return run;
}

QString builtProgram(const QString& name) {
    return QCoreApplication::applicationDirPath() + "/../bin/" + name;
}

void turnWheel(QWidget& widget, QPointF at, int notches) {
    QWheelEvent wheel(at, at, {}, {0, 120 * notches}, Qt::NoButton, Qt::NoModifier, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&widget, &wheel);
}

WindowDriver::WindowDriver(Launch launch) : launch_(preparedFor(launch)) {
    write("scale.comp", scaleShader);
    write("scale.toml", scaleWorkload);
    if (launch_ == Launch::First) {
        window_.resize(1366, 700);
    }
    window_.show();
    QVERIFY(QTest::qWaitForWindowActive(&window_));
}

QString WindowDriver::read(const QString& name) const {
    return QString::fromStdString(readText(path(name).toStdString(), {}));
}

void WindowDriver::write(const QString& name, const QString& text) const {
    writeFile(path(name).toStdString(), text.toStdString());
}

ui::Page& WindowDriver::page() const {
    return found(findInWindow<ui::Workspace>().currentPage(), "page");
}

bool WindowDriver::onStartPage() const {
    return findInWindow<QWidget>("Start").isVisible();
}

QString WindowDriver::text(const QString& label) const {
    return find<QLabel>(label).isVisible() ? find<QLabel>(label).text() : QString();
}

QString WindowDriver::problems() const {
    const auto& list = findInWindow<QListWidget>("problemList");
    QStringList lines;
    for (int row = 0; row < list.count(); ++row) {
        if (list.item(row)->flags() != Qt::NoItemFlags) {
            lines.push_back(list.item(row)->text());
        }
    }
    return lines.join('\n');
}

int WindowDriver::rows(const QString& table) const {
    return find<QAbstractItemView>(table).model()->rowCount();
}

QString WindowDriver::line(const QString& table, int row) const {
    const ui::TableModel& model = find<ui::TableView>(table).records();
    QStringList cells;
    while (cells.size() < model.columnCount()) {
        cells.push_back(model.index(row, static_cast<int>(cells.size())).data().toString());
    }
    return cells.join('|');
}

QString WindowDriver::cell(const QString& table, int row, std::string_view column) const {
    return line(table, row).split('|').value(find<ui::TableView>(table).records().columnOf(column));
}

QStringList WindowDriver::tabs(const QString& widget) const {
    const auto& all = find<QTabWidget>(widget);
    QStringList titles;
    for (int tab = 0; tab < all.count(); ++tab) {
        if (all.isTabVisible(tab)) {
            titles.push_back(all.tabText(tab));
        }
    }
    return titles;
}

void WindowDriver::drop(const QString& name, const QWidget* target) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path(name))});
    const QPoint middle = target ? target->mapTo(&window_, target->rect().center()) : window_.rect().center();
    QDragEnterEvent enter(middle, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(window_.windowHandle(), &enter);
    QVERIFY(enter.isAccepted());
    QDropEvent drop(middle, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(window_.windowHandle(), &drop);
    QCoreApplication::processEvents();
}

void WindowDriver::load(const QString& workload) {
    const QSignalSpy inspected(&workbench_.workload, &ui::ChosenWorkload::inspected);
    drop(workload);
    EVENTUALLY(!inspected.empty());
}

void WindowDriver::openSession(const std::vector<std::vector<Record>>& runs) {
    for (const std::vector<Record>& run : runs) {
        SessionWriter writer(path("elsewhere.vkdyno").toStdString());
        for (const Record& record : run) {
            writer.append(record);
        }
        writer.finish();
    }
    drop("elsewhere.vkdyno");
    waitUntilIdle();
}

void WindowDriver::goTo(const QString& title) {
    auto& tree = findInWindow<ui::SubjectTree>();
    if (const QList<QTreeWidgetItem*> subjects = tree.findItems(title, Qt::MatchExactly); !subjects.empty()) {
        clickItem(tree, *subjects.front());
        QCOMPARE(workbench_.selection.subject().title(), title);
        return;
    }
    QTabBar& tabs = *findInWindow<QTabWidget>("views").tabBar();
    QVERIFY2(tabs.isVisible(), "no kernel is selected");
    for (int tab = 0; tab < tabs.count(); ++tab) {
        if (tabs.tabText(tab) == title) {
            QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tab).center());
        }
    }
    QCOMPARE(page().description().title, title);
}

QTreeWidgetItem& WindowDriver::entryOfRun(int place) const {
    const QString start = QString("%1  ").arg(workbench_.session.runs().at(place)->number());
    return found(
        findInWindow<ui::SubjectTree>().findItems(start, Qt::MatchStartsWith | Qt::MatchRecursive).value(0),
        start);
}

void WindowDriver::selectRun(int place) {
    clickItem(findInWindow<ui::SubjectTree>(), entryOfRun(place));
}

void WindowDriver::start() {
    const std::string& command = page().description().command;
    clickInWindow(command == "tune" ? "tuneButton" : command == "monitor" ? "monitorButton" : "runButton");
}

void WindowDriver::clickProblem(const QString& part) {
    auto& list = findInWindow<QListWidget>("problemList");
    const QListWidgetItem& item = found(list.findItems(part, Qt::MatchContains).value(0), part);
    list.scrollToItem(&item);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(&item).intersected(list.viewport()->rect()).center());
    QCoreApplication::processEvents();
}

void WindowDriver::click(const QString& button) {
    auto& widget = find<QAbstractButton>(button);
    QVERIFY2(widget.isEnabled() && widget.isVisible(), qPrintable(button));
    QTest::mouseClick(&widget, Qt::LeftButton);
}

void WindowDriver::clickInWindow(const QString& button) {
    auto& widget = findInWindow<QAbstractButton>(button);
    QVERIFY2(widget.isEnabled() && widget.isVisible(), qPrintable(button));
    QTest::mouseClick(&widget, Qt::LeftButton);
}

void WindowDriver::press(const QKeySequence& keys) {
    // Without a window manager, nothing hands the focus back after a dialog.
    window_.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window_));
    QTest::keySequence(window_.windowHandle(), keys);
}

void WindowDriver::trigger(const QString& action) {
    QVERIFY2(findInWindow<QAction>(action).isEnabled(), qPrintable(action));
    findInWindow<QAction>(action).trigger();
}

void WindowDriver::waitUntilIdle() {
    EVENTUALLY(!workbench_.jobs.active() && !workbench_.session.busy());
    QCoreApplication::processEvents();
}

void WindowDriver::willChooseFile(const QString& name) {
    onDialog([file = path(name)](QWidget* modal) {
        auto* dialog = qobject_cast<QFileDialog*>(modal);
        if (dialog) {
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(file);
            static_cast<QDialog*>(dialog)->accept();
        }
        return dialog != nullptr;
    });
}

void WindowDriver::willAnswer(QMessageBox::StandardButton button) {
    onDialog([button](QWidget* modal) {
        const auto* question = qobject_cast<QMessageBox*>(modal);
        if (question) {
            question->button(button)->click();
        }
        return question != nullptr;
    });
}

void WindowDriver::onDialog(const std::function<bool(QWidget*)>& answer) {
    auto* poll = new QTimer(&window_);
    QObject::connect(poll, &QTimer::timeout, poll, [poll, answer] {
        if (answer(QApplication::activeModalWidget())) {
            poll->stop();
        }
    });
    poll->start(20);
}

} // namespace vkdyno::test
