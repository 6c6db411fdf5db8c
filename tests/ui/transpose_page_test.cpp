#include "commands/transpose/candidate_chart.h"
#include "commands/transpose/tables.h"
#include "support/sample.h"
#include "support/test_main.h"
#include "ui/views/chart/plot.h"
#include "ui/views/headline.h"
#include "ui/views/table/table_view.h"
#include "window_driver.h"

#include <QAbstractItemModelTester>
#include <QLabel>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

class TransposePageTest : public QObject {
    Q_OBJECT

    /// The sample's transposition as that case of several, had only so many candidates been run. The fourth
    /// fails.
    static std::vector<Record> runTrying(int tried, std::int64_t index = 1) {
        return sampleRecords("transpose", [&](Record& record) {
            Row& row = record.row;
            if (record.table != tables::candidates && record.table != tables::results) {
                return index == 1;
            }
            const double rank = row.set(columns::caseIndex, index).number(columns::candidate).value();
            if (rank > tried || rank == 4) {
                change(change(change(row, columns::medianUs, {}), columns::gbPerS, {}), columns::ofCopy, {});
                row.set(columns::status, rank > tried ? "skipped" : "failed");
                row.set(columns::reason, rank > tried ? "" : "too much <b>shared</b> memory");
            }
            return true;
        });
    }

    static QStringList figures(const WindowDriver& user) {
        QStringList texts;
        for (const QLabel* label : user.find<Headline>().findChildren<QLabel*>()) {
            if (label->isVisible() && label->objectName().isEmpty()) {
                texts.push_back(label->text());
            }
        }
        return texts;
    }

    using enum CandidateLayer;
    static const QList<QPointF>& drawn(const Plot& plot, CandidateLayer layer) {
        return plot.drawn().at(static_cast<std::size_t>(layer));
    }

private Q_SLOTS:
    void namesTheWinnerAndHowTheModelFared() {
        WindowDriver user;
        user.openSession({runTrying(4)});
        QCOMPARE(user.text("caption"), "f32 (61, 67, 71, 173) by (3, 1, 0, 2) · tile");
        QCOMPARE(user.text("answer"), "Candidate 2 won; the model's first has 98.8% of its speed");
        QCOMPARE(figures(user).join('|'),
                 "149.0 µs|148.7 µs to 149.1 µs|90.4%|of the speed of a copy, 134.7 µs|"
                 "2695|GB/s|~149.9 µs|predicted by the model");
        QVERIFY(user.text("method").startsWith("Tiles of 1 x 1 x 40 x 32 through"));
        QCOMPARE(user.cell("candidates", 1, "winning"), "winner");
        QCOMPARE(user.cell("candidates", 0, "winning"), "");
        QCOMPARE(user.cell("candidates", 0, "lane_efficiency"), "~80.0%");
        QVERIFY(!user.find<TableView>("transpositions").isVisible());
        QCOMPARE(user.tabs("details"), (QStringList{"Candidates", "Shader"}));
    }

    void markersAndRowsSelectEachOther() {
        WindowDriver user;
        user.openSession({runTrying(4)});
        const auto& plot = user.find<Plot>("predictions");
        auto& table = user.find<TableView>("candidates");
        EVENTUALLY(!plot.drawn().empty());
        for (const QPointF point : drawn(plot, Equality)) {
            QCOMPARE(point.x(), point.y());
        }
        const auto pixelOfLast = [&](CandidateLayer part) {
            return plot.pixelOf(drawn(plot, part).back()).toPoint();
        };
        table.sortByColumn(0, Qt::DescendingOrder);
        for (const auto& [part, row] : {std::pair(Plain, 2U), {Winner, 1U}, {Failed, 3U}, {NotRun, 15U}}) {
            QTest::mouseClick(plot.surface(), Qt::LeftButton, {}, pixelOfLast(part));
            QCOMPARE(table.selectedTableRow().value(), row);
        }
        QVERIFY(plot.toolTipAt(pixelOfLast(Failed))
                    .startsWith(
                        "Candidate 4 · tile · 1 x 1 x 16 x 88 · 256 threads\ntoo much <b>shared</b> memory"));
        COMPARE_NUMBERS(Numbers{plot.markedX().value()}, 154.262741);
        table.selectTableRow(0);
        QVERIFY(!plot.markedX());
        QCOMPARE(drawn(plot, Selected), drawn(plot, Plain).first(1));
    }

    void aPlanShowsOnlyPredictions() {
        WindowDriver user;
        user.openSession({runTrying(0)});
        QCOMPARE(user.text("answer"), "Planned, but not run");
        QCOMPARE(figures(user), (QStringList{"~149.9 µs", "predicted by the model"}));
        QCOMPARE(user.find<TableView>("candidates").records().columnOf("winning"), -1);
        const auto& plot = user.find<Plot>("predictions");
        EVENTUALLY(!plot.drawn().empty());
        QCOMPARE(drawn(plot, Plain).back().toPoint(), QPoint(16, 154));
        QVERIFY(drawn(plot, Equality).empty());
        QVERIFY(drawn(plot, Winner).empty());
    }

    void theChoiceAmongSeveralStaysAsMoreArrive() {
        WindowDriver user;
        user.goTo("Transpose");
        auto& transpositions = user.find<TableView>("transpositions");
        auto& candidates = user.find<TableView>("candidates");
        const QAbstractItemModelTester first(&transpositions.records());
        const QAbstractItemModelTester second(&candidates.records());
        const auto arrive = [&](std::vector<Record> records) {
            for (const Record& record : numbered(1, std::move(records))) {
                user.workbench().session.append({record});
            }
        };
        arrive(runTrying(2));
        candidates.selectTableRow(1);
        user.write("cases.csv", "shape,perm\n4 4,1 0\n900000 900000,1 0\n");
        const Ran planned =
            runJob(TransposeOptions{.cases = user.path("cases.csv").toStdString(), .planOnly = true});
        arrive({planned.log.table(tables::results).records().at(1)});
        arrive(runTrying(0, 3));
        QVERIFY(user.text("answer").startsWith("Candidate 2 won"));
        QCOMPARE(candidates.selectedTableRow().value(), 1U);
        QVERIFY(transpositions.isVisible());

        transpositions.selectTableRow(1);
        QCOMPARE(user.text("answer"), "Could not be planned");
        QVERIFY(user.text("reason").contains("large"));
        QVERIFY(!candidates.isVisible());

        transpositions.selectTableRow(2);
        QCOMPARE(user.text("answer"), "Planned, but not run");
        QCOMPARE(user.text("reason"), "");
        QCOMPARE(user.rows("candidates"), 16);
    }

    void aRunWithoutAResultKeepsNothingOfTheLast() {
        WindowDriver user;
        user.openSession({runTrying(4), {headerRecord("transpose")}});
        user.selectRun(0);
        user.selectRun(1);
        QCOMPARE(user.text("answer"), "Ended without a result");
        QCOMPARE(figures(user), QStringList());
        QCOMPARE(user.text("method"), "");
        QCOMPARE(user.rows("candidates"), 0);
    }
};

VKDYNO_TEST(TransposePageTest)
#include "transpose_page_test.moc"
