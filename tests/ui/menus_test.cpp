#include "support/sample.h"
#include "support/test_main.h"
#include "ui/views/table/table_view.h"
#include "window_driver.h"

#include <QScreen>

#include <QClipboard>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QSplitter>
#include <QTableView>
#include <QTreeWidget>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

/// Exporting, copying a command line, help, and what the window remembers.
class MenusTest : public QObject {
    Q_OBJECT

    /// Returns the formats that were offered.
    static QStringList exportAs(WindowDriver& user, const QString& format, const QString& name) {
        QStringList offered;
        user.onDialog([&](QWidget* modal) {
            auto* dialog = qobject_cast<QFileDialog*>(modal);
            if (dialog) {
                offered = dialog->nameFilters();
                auto* types = dialog->findChild<QComboBox*>("fileTypeCombo");
                QTest::keyClicks(types, format);
                dialog->findChild<QLineEdit*>("fileNameEdit")->setText(user.path(name));
                static_cast<QDialog*>(dialog)->accept();
            }
            return dialog != nullptr;
        });
        user.press(QKeySequence("Ctrl+Shift+E"));
        user.waitUntilIdle();
        return offered;
    }

    static bool isDark(WindowDriver& user) {
        return user.window().palette().color(QPalette::Base).lightness() < 128;
    }

private Q_SLOTS:
    void exportsInTheFormatChosenOrTyped() {
        WindowDriver user;
        user.openSession(
            {{headerRecord("tune"), trialRecord(1, 90)}, {headerRecord("run"), resultRecord(90)}});
        QVERIFY(exportAs(user, "Markdown", "report").filter("T4").empty());
        QVERIFY(user.read("report.md").contains("| copy"));
        exportAs(user, "CSV", "typed.json");
        QVERIFY(user.read("typed.json").startsWith('{'));

        user.selectRun(0);
        QCOMPARE(exportAs(user, "T4", "trials").filter("HTML").size(), 1);
        QVERIFY(user.read("trials.json").contains("invalidity"));
    }

    void theCommandLineHasWhatIsStillBeingTyped() {
        WindowDriver user;
        QVERIFY(!user.findInWindow<QAction>("copyCommand").isEnabled());
        user.load("scale.toml");
        clickEntry(user.find<QTableView>("settings"), 0);
        auto& settings = user.find<QTableView>("settings");
        settings.setCurrentIndex(settings.model()->index(0, settings.model()->columnCount() - 1));
        QVERIFY(qobject_cast<QLineEdit*>(QApplication::focusWidget()));
        QTest::keyClicks(QApplication::focusWidget(), "512");
        user.press(QKeySequence("Ctrl+Shift+C"));
        QCOMPARE(QGuiApplication::clipboard()->text(),
                 "vkdyno-cli run " + user.path("scale.toml") + " --set N=512 --explain");

        user.goTo("Monitor");
        auto& seconds = user.find<QDoubleSpinBox>("seconds");
        seconds.setFocus();
        seconds.selectAll();
        QTest::keyClicks(&seconds, "7");
        user.click("copyCommandButton");
        QVERIFY(QGuiApplication::clipboard()->text().endsWith("--set N=512 --seconds 7"));
    }

    void exportsTheTableAsItIsShownEvenFromATextField() {
        WindowDriver user;
        user.openSession({sampleRecords("tune")});
        auto& trials = user.find<TableView>("trials");
        auto& filter = *trials.findChild<QLineEdit*>("filter");
        filter.setFocus();
        filter.setText("median<700");
        trials.sortByColumn(trials.records().columnOf("median_us"), Qt::DescendingOrder);
        user.willChooseFile("shown.csv");
        user.press(QKeySequence("Ctrl+E"));
        user.waitUntilIdle();
        const QStringList lines = user.read("shown.csv").split('\n', Qt::SkipEmptyParts);
        QVERIFY(user.rows("trials") > 1 && user.rows("trials") < 50);
        QCOMPARE(lines.size(), user.rows("trials") + 1);
        QVERIFY2(lines.front().startsWith("trial,local_size,ROWS,COLUMNS,DEPTH,status,median_us,"),
                 qPrintable(lines.front()));
        QCOMPARE(lines.at(1).section(',', 0, 0), user.cell("trials", 0, "trial"));
    }

    void aRememberedSizeFitsASmallerScreen() {
        WindowDriver earlier;
        earlier.window().resize(2500, 1400);
        QVERIFY(earlier.window().close());
        WindowDriver user(WindowDriver::Launch::Again);
        user.load("scale.toml");
        QVERIFY(user.window().screen()->availableGeometry().contains(user.window().geometry()));
    }

    void helpListsTheKeys() {
        WindowDriver user;
        user.press(QKeySequence("F1"));
        const auto found = user.findInWindow<QTreeWidget>("keyList").findItems("F2", Qt::MatchRecursive, 1);
        QCOMPARE(found.size(), 1);
        QCOMPARE(found.front()->text(0), "Rename");
    }

    void theNextWindowIsAsThisOneWasLeft() {
        WindowDriver earlier;
        earlier.willChooseFile("scale.toml");
        earlier.trigger("openWorkload");
        earlier.trigger("darkTheme");
        EVENTUALLY(isDark(earlier));
        earlier.window().resize(780, 560);
        auto& splitter = earlier.findInWindow<QSplitter>("tree");
        EVENTUALLY(splitter.sizes().at(0) > 180);
        QTest::mousePress(splitter.handle(1), Qt::LeftButton, {}, {2, 50});
        QTest::mouseMove(splitter.handle(1), {-100, 50});
        QTest::mouseRelease(splitter.handle(1), Qt::LeftButton, {}, {2, 50});
        const int dragged = splitter.sizes().at(0);
        QVERIFY(dragged < 180);
        QVERIFY(earlier.window().close());

        WindowDriver user(WindowDriver::Launch::Again);
        QCOMPARE(user.window().height(), 560);
        QVERIFY(user.findInWindow<QAction>("darkTheme").isChecked() && isDark(user));
        QString folder;
        user.onDialog([&](QWidget* modal) {
            auto* dialog = qobject_cast<QFileDialog*>(modal);
            folder = dialog ? dialog->directory().filePath("scale.toml") : QString();
            return dialog && dialog->close();
        });
        user.trigger("openSession");
        QCOMPARE(folder, earlier.path("scale.toml"));
        EVENTUALLY_EQUALS(user.findInWindow<QSplitter>("tree").sizes().at(0), dragged);
        user.trigger("systemTheme");
        EVENTUALLY(!isDark(user));
    }
};

VKDYNO_TEST(MenusTest)
#include "menus_test.moc"
