#include "pipelines/built_ins.h"
#include "support/test_main.h"
#include "ui/views/chart/dot_plot.h"
#include "ui/views/table/table_view.h"
#include "window_driver.h"

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

class SuitePageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fillsAsRowsFinishAndSendsOneOn() {
        WindowDriver user;
        user.goTo("Suite");
        user.start();
        EVENTUALLY(user.rows("rows") >= 1);
        QVERIFY(user.workbench().jobs.active());
        user.click("stopButton");
        user.waitUntilIdle();
        QVERIFY(user.rows("rows") < std::ssize(builtIns()));
        QCOMPARE(user.find<DotPlot>().drawn().at(1).size(), user.rows("rows"));
        user.find<TableView>("rows").selectTableRow(0);
        QCOMPARE(user.rows("stages"), 2);

        for (const auto& [button, table] :
             {std::pair("toMonitor", "monitor"), std::pair("toTuner", "trials")}) {
            user.goTo("Suite");
            user.click(button);
            const auto hasRows = [&user, name = table] {
                return user.page().run() && user.page().run()->table(name).rowCount() > 0;
            };
            EVENTUALLY(hasRows());
            QCOMPARE(user.page().run()->table(table).records().front().row.text("workload"), "buffer");
            user.click("stopButton");
            user.waitUntilIdle();
        }
    }
};

VKDYNO_TEST(SuitePageTest)

#include "suite_page_test.moc"
