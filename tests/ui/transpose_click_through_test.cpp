#include "commands/transpose/candidate_chart.h"
#include "support/test_main.h"
#include "ui/views/chart/plot.h"
#include "ui/views/source/source_view.h"
#include "ui/views/table/table_view.h"
#include "window_driver.h"

#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

/// The Transpose page over the real engine.
class TransposeClickThroughTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> user_;

    void type(const QString& field, const QString& text) {
        auto& edit = user_->find<QLineEdit>(field);
        edit.setFocus();
        edit.clear();
        QTest::keyClicks(&edit, text);
    }

    void choose(const QString& list, const QString& item) {
        user_->find<QComboBox>(list).setCurrentText(item);
        QCOMPARE(user_->find<QComboBox>(list).currentText(), item);
    }

    void runToTheEnd() {
        user_->start();
        user_->waitUntilIdle();
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<WindowDriver>();
        user_->goTo("Transpose");
    }

    void cleanup() { user_.reset(); }

    void theExampleHasAWinner() {
        runToTheEnd();
        QCOMPARE(user_->failure(), "");
        QVERIFY(user_->text("quality").contains("Output verified"));
        QVERIFY2(user_->text("answer").contains(" won"), qPrintable(user_->text("answer")));
        QVERIFY(user_->rows("candidates") > 1);

        const auto& plot = user_->find<Plot>("predictions");
        EVENTUALLY(!plot.drawn().empty());
        const QPointF winner = plot.drawn().at(static_cast<int>(CandidateLayer::Winner)).value(0);
        const Row& result = user_->page().run()->table(tables::results).records().at(0).row;
        user_->find<TableView>("candidates")
            .selectTableRow(static_cast<std::size_t>(result.number("candidate").value()) - 1);
        QCOMPARE(plot.drawn().at(static_cast<int>(CandidateLayer::Selected)), QList<QPointF>{winner});
        QCOMPARE(user_->tabs("details"), (QStringList{"Candidates", "Shader"}));
        QVERIFY(!user_->find<SourceView>().toPlainText().isEmpty());
    }

    void writesTheModelsFirstChoice() {
        QVERIFY(QDir().mkdir(user_->path("winner")));
        user_->willChooseFile("winner");
        user_->click("chooseFolder");
        choose("type", "f64");
        choose("mode", "Trust the model's first");
        runToTheEnd();
        QCOMPARE(user_->failure(), "");
        QCOMPARE(user_->text("answer"), "Only the model's first choice was timed");
        QVERIFY(user_->text("caption").contains("f64"));
        QCOMPARE(QDir(user_->path("winner")).entryList({"*.comp", "*.toml"}).size(), 2);
        QVERIFY2(user_->text("written").endsWith(" files to " + user_->path("winner")),
                 qPrintable(user_->text("written")));
    }

    void badInputIsReportedInPlace_data() {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<QString>("perm");
        QTest::addColumn<QString>("words");
        QTest::newRow("repeated axis") << "4,5,6"
                                       << "0,1,1"
                                       << "perm";
        QTest::newRow("too few axes") << "4,5,6"
                                      << "1,0"
                                      << "perm";
        QTest::newRow("zero extent") << "4,0,6"
                                     << "2,0,1"
                                     << "extent";
        QTest::newRow("not a number") << "4,five,6"
                                      << "2,0,1"
                                      << "five";
        QTest::newRow("no shape") << ""
                                  << "2,0,1"
                                  << "shape";
        QTest::newRow("too large") << "9000,9000,9000"
                                   << "2,0,1"
                                   << "large";
    }

    void badInputIsReportedInPlace() {
        QFETCH(const QString, shape);
        QFETCH(const QString, perm);
        QFETCH(const QString, words);
        type("shape", shape);
        type("perm", perm);
        runToTheEnd();
        QVERIFY2(user_->failure().contains(words), qPrintable(user_->failure()));

        choose("mode", "Plan only");
        type("shape", "40, 50");
        type("perm", "1 0");
        QTest::keyClick(&user_->find<QLineEdit>("perm"), Qt::Key_Return);
        user_->waitUntilIdle();
        QCOMPARE(user_->failure(), "");
        QCOMPARE(user_->text("answer"), "Planned, but not run");
        QVERIFY(user_->find<QLineEdit>("perm").hasFocus());
    }

    void plansAFileOfCasesAndFollowsTheRunShown() {
        choose("mode", "Plan only");
        user_->find<QSpinBox>("budget").setValue(2);
        type("shape", "8, 40, 50");
        runToTheEnd();
        QCOMPARE(user_->rows("candidates"), 2);
        QVERIFY2(user_->text("quality").contains("Plan only"), qPrintable(user_->text("quality")));

        user_->write("cases.csv", "shape,perm,type\n40 50,1 0,f16\n8 9 10,2 1 0,f64\n");
        user_->willChooseFile("cases.csv");
        user_->click("chooseCases");
        user_->find<QSpinBox>("budget").setValue(3);
        runToTheEnd();
        QCOMPARE(user_->failure(), "");
        QCOMPARE(user_->rows("transpositions"), 2);
        QVERIFY(user_->text("caption").contains("f16"));
        QVERIFY(!user_->find<QLineEdit>("shape").isEnabled());

        user_->selectRun(0);
        QCOMPARE(user_->find<QLineEdit>("cases").text(), "");
        QCOMPARE(user_->find<QLineEdit>("shape").text(), "8, 40, 50");
        QCOMPARE(user_->find<QComboBox>("type").currentText(), "f32");
        QCOMPARE(user_->find<QSpinBox>("budget").value(), 2);
    }

    void stops() {
        const auto isTransposing = [this] { return user_->text("progress").startsWith("Transposing"); };
        type("shape", "100, 100, 100");
        user_->start();
        EVENTUALLY(isTransposing() || user_->page().canStart());
        user_->click("stopButton");
        user_->waitUntilIdle();
        QCOMPARE(user_->failure(), "");
        QCOMPARE(user_->rows("candidates"), 0);
        QVERIFY(user_->text("answer") != "Working…");
        QVERIFY(user_->page().canStart());
    }
};

VKDYNO_TEST(TransposeClickThroughTest)
#include "transpose_click_through_test.moc"
