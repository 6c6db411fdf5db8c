#include "support/sample.h"
#include "support/test_main.h"
#include "ui/views/table/table_view.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

class TableViewTest : public QObject {
    Q_OBJECT

    static QStringList columnText(const TableModel& model, std::string_view column) {
        QStringList cells;
        for (int row = 0; row < model.rowCount(); ++row) {
            cells.push_back(model.index(row, model.columnOf(column)).data().toString());
        }
        return cells;
    }

    /// With only a few of the columns of a trial or a result.
    static std::shared_ptr<Table> tableWith(const std::vector<Record>& records) {
        using namespace columns;
        auto table =
            std::make_shared<Table>(Columns{trial, label, status, medianUs, gflopPerS, occupancy, reason});
        std::ranges::for_each(records, [&](const Record& record) { table->appendPicked(record.row); });
        return table;
    }

private Q_SLOTS:
    void showsUnitsAndMarksModelledFigures() {
        TableModel model;
        const QAbstractItemModelTester tester(&model);
        model.show(tableWith({resultRecord(93.2)}));

        QCOMPARE(model.headerData(model.columnOf("median_us"), Qt::Horizontal, Qt::DisplayRole),
                 "Median (µs)");
        QCOMPARE(columnText(model, "median_us"), QStringList{"93.20"});
        const QModelIndex modelled = model.index(0, model.columnOf("occupancy"));
        QCOMPARE(modelled.data(), "~100.0%");
        QVERIFY(modelled.data(Qt::FontRole).value<QFont>().italic());
        QVERIFY(modelled.data(Qt::ToolTipRole).toString().contains("modelled"));
        QCOMPARE(model.columnOf("gflop_per_s"), -1);
        QCOMPARE(model.columnOf("case"), -1);
    }

    void keepsOrderAndSelectionAsItGrows() {
        TableView view("trials");
        TableModel& model = view.records();
        const QAbstractItemModelTester tester(&model);
        const auto table = tableWith({trialRecord(1, 100), trialRecord(2, 9)});
        model.show(table);
        view.sortByColumn(model.columnOf("median_us"), Qt::AscendingOrder);
        view.selectTableRow(0);
        QCOMPARE(model.columnOf("reason"), -1);

        table->appendPicked(trialRecord(3, std::nullopt).row);
        table->appendPicked(trialRecord(4, 20).row);
        model.show(table);
        QCOMPARE(columnText(model, "trial"), (QStringList{"2", "4", "1", "3"}));
        QCOMPARE(columnText(model, "reason").back(), "too much shared memory");
        QCOMPARE(view.selectedTableRow().value(), 0U);

        view.sortByColumn(model.columnOf("median_us"), Qt::DescendingOrder);
        QCOMPARE(columnText(model, "trial"), (QStringList{"1", "4", "2", "3"}));
        view.sortByColumn(-1, Qt::AscendingOrder);
        QCOMPARE(columnText(model, "trial"), (QStringList{"1", "2", "3", "4"}));
    }

    void filtersByWordsAndComparisons_data() {
        QTest::addColumn<QString>("filter");
        QTest::addColumn<QStringList>("trials");
        QTest::newRow("a word in any case") << "SHARED" << QStringList{"3"};
        QTest::newRow("every word") << "verified 9.000" << QStringList{"2"};
        QTest::newRow("less") << "median<50" << QStringList{"2", "12"};
        QTest::newRow("between") << "med>10 med<50" << QStringList{"12"};
        QTest::newRow("equal is not a part") << "trial=2" << QStringList{"2"};
        QTest::newRow("half typed") << "median<" << QStringList{"1", "2", "3", "12"};
        QTest::newRow("not a number") << "median<x" << QStringList();
        QTest::newRow("no pattern") << ".*" << QStringList();
    }

    void filtersByWordsAndComparisons() {
        QFETCH(const QString, filter);
        QFETCH(const QStringList, trials);
        TableModel model;
        const QAbstractItemModelTester tester(&model);
        model.show(tableWith(
            {trialRecord(1, 100), trialRecord(2, 9), trialRecord(3, std::nullopt), trialRecord(12, 20)}));
        model.setFilter(filter);
        QCOMPARE(columnText(model, "trial"), trials);
    }

    void aFilterKeepsOrderAndSelectionAsTheTableGrows() {
        TableView view("trials");
        TableModel& model = view.records();
        const QAbstractItemModelTester tester(&model);
        const auto table = tableWith({trialRecord(1, 100), trialRecord(2, 30), trialRecord(3, 9)});
        model.show(table);
        view.sortByColumn(model.columnOf("median_us"), Qt::AscendingOrder);
        view.selectTableRow(1);
        view.show();
        QVERIFY(QTest::qWaitForWindowActive(&view));
        auto& field = *view.findChild<QLineEdit*>("filter");
        QVERIFY(!field.isVisible());
        const int topOfRows = view.viewport()->y();
        QTest::keySequence(&view, QKeySequence::Find);
        QVERIFY(field.hasFocus());
        EVENTUALLY(view.viewport()->y() >= topOfRows + field.height());
        field.setText("median<50");

        table->appendPicked(trialRecord(4, 70).row);
        table->appendPicked(trialRecord(5, 20).row);
        model.show(table);
        QCOMPARE(columnText(model, "trial"), (QStringList{"3", "5", "2"}));
        QCOMPARE(view.selectedTableRow().value(), 1U);
        QCOMPARE(view.findChild<QLabel*>("rowCount")->text(), "3 of 5 rows");
        view.selectTableRow(3);
        QCOMPARE(columnText(model, "trial"), (QStringList{"3", "5", "2", "4", "1"}));
        QTest::keyClick(&field, Qt::Key_Escape);
        QVERIFY(!field.isVisible());

        for (int trial = 6; trial < 50; ++trial) {
            table->appendPicked(trialRecord(trial, 1).row);
        }
        model.show(table);
        QVERIFY(field.isVisible());
    }

    void revisesASummaryInPlace() {
        TableModel model;
        const QAbstractItemModelTester tester(&model);
        model.revise(tableWith({resultRecord(10)}));
        const QSignalSpy resets(&model, &TableModel::modelReset);
        model.revise(tableWith({resultRecord(20)}));
        QCOMPARE(columnText(model, "median_us"), QStringList{"20.00"});
        QVERIFY(resets.empty());
        const QSignalSpy changes(&model, &TableModel::dataChanged);
        model.revise(tableWith({resultRecord(20)}));
        QVERIFY(changes.empty());
    }

    void sortsAMillionRows() {
        const auto table = std::make_shared<Table>();
        std::vector<double> times(250, 50);
        for (int block = 0; block < 4000; ++block) {
            times[7] = block == 1234 ? 900 : 50;
            table->append(monitorRecord("", block * 250, times));
        }
        TableView view("samples");
        view.records().show(table);
        view.sortByColumn(view.records().columnOf("time_us"), Qt::DescendingOrder);
        QCOMPARE(view.records().rowCount(), 1'000'000);
        QCOMPARE(view.records().index(0, view.records().columnOf("index")).data(), "308507");
    }

    void copiesTheSelectedRowsWithTheirHeadings() {
        TableView view("trials");
        view.records().leaveOut({columns::gflopPerS, columns::occupancy});
        view.records().show(tableWith({trialRecord(1, 100), trialRecord(2, 9)}));
        view.selectTableRow(1);
        QTest::keySequence(&view, QKeySequence::Copy);
        QCOMPARE(QGuiApplication::clipboard()->text(), "Trial\tStatus\tMedian (µs)\n2\tverified\t9.000\n");
    }
};

VKDYNO_TEST(TableViewTest)
#include "table_view_test.moc"
