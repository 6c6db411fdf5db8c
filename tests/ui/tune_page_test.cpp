#include "support/sample.h"
#include "support/test_main.h"
#include "ui/pages/tune/tune_charts.h"
#include "ui/pages/tune/tune_form.h"
#include "ui/views/chart/geometry.h"
#include "ui/views/chart/heat_map.h"
#include "ui/views/chart/plot.h"
#include "ui/views/table/table_view.h"
#include "window_driver.h"

#include <QAbstractItemModelTester>
#include <QtWidgets>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

class TunePageTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> user_;

    bool showsLabel(const QString& text) const {
        return std::ranges::any_of(user_->page().findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text() == text;
        });
    }

    QString copied(const QString& action) const {
        user_->trigger(action);
        return QGuiApplication::clipboard()->text();
    }

    void showChart(TuneCharts::Tab tab) const {
        user_->find<TuneCharts>().setCurrentIndex(tab);
        QCoreApplication::processEvents();
    }

    void watchModels() const {
        for (const QTableView* view : user_->window().findChildren<QTableView*>()) {
            new QAbstractItemModelTester(view->model(), view->model());
        }
    }

    void typeList(int row, const QString& list) const {
        auto& space = user_->find<QTableView>("settings");
        const QModelIndex index = space.model()->index(row, SettingsModel::Value);
        QTest::mouseClick(space.viewport(), Qt::LeftButton, {}, space.visualRect(index).center());
        auto* editor = qobject_cast<QLineEdit*>(space.indexWidget(index));
        QVERIFY(editor);
        editor->setText(list);
        QTest::keyClick(editor, Qt::Key_Return);
        EVENTUALLY(!space.indexWidget(index));
    }

    static std::vector<Record> searchOf(const std::vector<Record>& trials) {
        std::vector<Record> records = sampleRecords("tune", [](const Record& record) {
            return record.table == tables::run || record.table == tables::parameters;
        });
        std::ranges::copy(trials, std::back_inserter(records));
        return records;
    }

private Q_SLOTS:
    void init() { user_ = std::make_unique<WindowDriver>(); }

    void showsTheWinnerAndCopiesIt() {
        watchModels();
        user_->openSession({sampleRecords("tune", [](Record& record) {
            if (record.table == tables::results) {
                record.row.set(columns::ties, std::int64_t{1});
                record.row.set(columns::configuration, Assignments{{{"ROWS", "N / 2"}, {"NAME", "it's"}}});
            }
            return true;
        })});
        QCOMPARE(user_->text("caption"), "matmul · winner, tied with 1 other");
        QVERIFY(showsLabel("6.17× (6.16 to 6.18)") && showsLabel("100 of 336"));
        QCOMPARE(user_->cell("finalists", 6, "role"), "slower, the start");
        QCOMPARE(user_->line("importance", 0), "ROWS|~50.7%");
        QCOMPARE(user_->cell("trials", 0, "trial"), "23");
        QCOMPARE(copied("copyArguments"), R"(--set 'ROWS=N / 2' --set 'NAME=it'\''s')");
        QVERIFY(copied("copyHeader").startsWith("#define MATMUL_LOCAL_SIZE_X 16\n"));
        QVERIFY(copied("copyFlags").startsWith("-DMATMUL_LOCAL_SIZE_X=16 "));
    }

    void aClickInAChartSelectsTheTrial() {
        user_->openSession({sampleRecords("tune", [](Record& record) {
            if (record.table == tables::trials && record.row.number(columns::trial) == 2) {
                record = trialRecord(2, {});
            }
            return true;
        })});
        const auto& trials = user_->find<TableView>("trials");
        showChart(TuneCharts::Heat);
        auto& map = user_->find<HeatMap>();
        QTest::mouseClick(&map, Qt::LeftButton, {},
                          map.grid().boxOf({3, 3}, map.cellArea()).center().toPoint());
        QCOMPARE(trials.selectedTableRow().value(), 22U);

        showChart(TuneCharts::ByParameter);
        const Plot& plot = user_->find<Plot>("byParameter");
        const QPointF failure = plot.drawn().at(3).at(0);
        QVERIFY(failure.y() > plot.drawn().at(1).back().y() && plot.yView().contains(failure.y()));
        QVERIFY(!plot.toolTipAt(plot.pixelOf(failure)).contains("Median"));
        QTest::mouseClick(plot.surface(), Qt::LeftButton, {}, plot.pixelOf(failure).toPoint());
        QCOMPARE(trials.selectedTableRow().value(), 1U);
    }

    void aStoppedSearchHasNoWinner() {
        user_->openSession(
            {sampleRecords("tune", [](const Record& record) { return record.table != tables::finalists; })});
        QCOMPARE(user_->text("caption"), "matmul · best of the trials, not measured again");
    }

    void aStoppedSearchStillHasItsCharts() {
        user_->openSession(
            {searchOf({trialRecord(1, 9), trialRecord(2, 5), trialRecord(3, {}), trialRecord(101, 7)})});
        QVERIFY(showsLabel("tried, 1 failed"));
        QCOMPARE(user_->tabs("tables"), QStringList{"Trials"});
        QVERIFY(!user_->find<QAction>("copyHeader").isEnabled());
        showChart(TuneCharts::Heat);
        const HeatGrid& grid = user_->find<HeatMap>().grid();
        QCOMPARE(grid.y.categories, (QStringList{"1", "2", "4", "8"}));
        QVERIFY(grid.cells.at({0, 0}).timeUs == 7 && grid.cells.at({0, 0}).trials == 2);
        QVERIFY(grid.toolTipOf({6, 1}).contains("none worked"));
        QCOMPARE(grid.toolTipOf({1, 2}), "local_size=16x4 · ROWS=4\nNot tried");
        showChart(TuneCharts::Importance);
        QCOMPARE(user_->line("importance", 0), "COLUMNS");
    }

    void staysQuickWithManyTrials() {
        std::vector<Record> trials;
        for (int trial = 1; trial <= 20'000; ++trial) {
            trials.push_back(
                trialRecord(trial, trial % 31 == 9 ? std::nullopt : std::optional(10.0 + trial % 997)));
        }
        Session& session = user_->workbench().session;
        session.append(numbered(1, searchOf(trials)));
        for (const auto tab : {TuneCharts::Heat, TuneCharts::ByParameter, TuneCharts::InOrder}) {
            showChart(tab);
            const std::clock_t before = std::clock();
            session.append(numbered(1, {trialRecord(20'001 + tab, 5)}));
            user_->window().repaint();
            // Processor time, which a busy machine does not stretch. The margin is for the sanitizers.
            QVERIFY(std::clock() - before < CLOCKS_PER_SEC);
        }
        QCOMPARE(user_->rows("trials"), 20'003);
        QVERIFY(user_->find<Plot>("inOrder").drawn().at(1).size() <= mostMarkers);
    }

    void aSearchForTheLeastEnergyShowsItsTradeOffs() {
        std::vector<Record> trials;
        for (const auto& [timeUs, joules] : {std::pair(10.0, 0.5), {20.0, 0.3}, {30.0, 0.4}}) {
            trials.push_back(trialRecord(static_cast<int>(trials.size()) + 1, timeUs));
            trials.back().row.set(measured(columns::joules, joules));
        }
        user_->workbench().session.append(numbered(1, searchOf(trials)));
        QCOMPARE(user_->find<TuneCharts>().currentIndex(), TuneCharts::TradeOff);
        user_->window().repaint();
        QCOMPARE(user_->find<Plot>("tradeOff").drawn().at(1).size(), 3);
        QVERIFY(showsLabel("300.0 mJ"));
    }

    void theFormBecomesTheJobsOptions() {
        user_->load("scale.toml");
        user_->goTo("Tune");
        const TuneForm& form = user_->find<TuneForm>();
        QVERIFY(form.options().strategy.empty() && !form.options().budget && !form.options().seconds);
        QVERIFY(form.options().resume);
        user_->find<QComboBox>("strategy").setCurrentText("random");
        for (const auto& [name, value] : {std::pair("budget", 7), {"seconds", 8}, {"seed", 9}, {"keep", 2}}) {
            user_->find<QSpinBox>(name).setValue(value);
        }
        user_->find<QCheckBox>("resume").click();
        user_->find<QComboBox>("objective").setCurrentText("energy");
        const TuneOptions options = form.options();
        QVERIFY(options.minimisesEnergy());
        QCOMPARE(options.strategy, "random");
        QVERIFY(options.budget == 7 && options.seconds == 8 && options.seed == 9 && options.keep == 2);
        QVERIFY(!options.resume);
    }

    void searchesAnEditedSpaceAtTwoSizesAndResumes() {
        watchModels();
        user_->load("scale.toml");
        user_->goTo("Tune");
        QCOMPARE(user_->text("combinations"), "4 combinations");
        typeList(0, "1024, 2048");
        typeList(1, "32, 64, 16");
        QCOMPARE(user_->text("combinations"), "3 combinations");
        user_->find<QSpinBox>("budget").setValue(2);
        user_->start();
        user_->waitUntilIdle();
        QCOMPARE(user_->failure(), "");
        QVERIFY(showsLabel("2 of 3"));
        QCOMPARE(user_->tabs("tables"), (QStringList{"Trials", "Finalists", "Winners", "Kept set"}));
        QCOMPARE(user_->rows("kept"), 2);
        QTest::keyClick(&user_->find<QComboBox>("problems"), Qt::Key_Up);
        QVERIFY2(user_->text("caption").contains("N=1024"), qPrintable(user_->text("caption")));
        QVERIFY(copied("copyHeader").contains("GROUP"));

        showChart(TuneCharts::Heat);
        user_->find<QSpinBox>("budget").setValue(0);
        user_->start();
        user_->waitUntilIdle();
        QVERIFY(showsLabel("3 of 3") && showsLabel("tried, 2 resumed"));
        QCOMPARE(user_->find<HeatMap>().grid().x.categories, (QStringList{"16", "32", "64"}));
        QCOMPARE(user_->cell("importance", 0, "parameter"), "GROUP");
    }

    void cleanup() { user_.reset(); }
};

VKDYNO_TEST(TunePageTest)
#include "tune_page_test.moc"
