#include "ui/pages/program/try_page.h"

#include "chart/text.h"
#include "commands/try/options.h"
#include "records/capture_tables.h"
#include "records/cell_text.h"
#include "ui/views/headline.h"
#include "ui/views/labels.h"
#include "ui/views/table/table_view.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QTabWidget>

namespace vkdyno::ui {

TryPage::TryPage(Workbench& workbench, LaunchForm& form)
    : Page(workbench,
           {.title = tr("Try"),
            .icon = "compare",
            .command = "try",
            .purpose =
                tr("It swaps a tuned or edited kernel into the running program, in turns with the original."),
            .isOfKernel = false}),
      form_(form), workloads_(programField("tryWorkloads", tr("Captured workloads"))),
      settings_(programField("trySettings", tr("New values: NAME=VALUE …"))),
      once_(new QCheckBox(tr("Just run it once"))), headline_(new Headline),
      summary_(shrinkable(plainLabel())), verdicts_(new TableView("verdicts")),
      edits_(new TableView("edits")), rounds_(new TableView("rounds")), output_(new ProgramOutput) {
    addOptions({workloads_}, true);
    addOptions({once_, settings_}, true);
    summary_->setObjectName("trySummary");
    summary_->setWordWrap(true);
    summary_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    verdicts_->fitHeightToRows(8);
    edits_->setEmptyText(tr("Nothing differs from the program's own kernel"));
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->addTab(edits_, tr("What to change"));
    tabs->addTab(rounds_, tr("Rounds"));
    tabs->addTab(output_, tr("Output"));
    results().addWidget(headline_);
    results().addWidget(summary_);
    results().addWidget(verdicts_);
    results().addWidget(tabs, 1);
}

void TryPage::setReplacement(const QString& workload, const Assignments& configuration) {
    std::vector<std::string> settings;
    std::ranges::transform(configuration.items, std::back_inserter(settings),
                           [](const Assignments::Item& item) { return item.name + "=" + item.value; });
    workloads_->setText(lineOfWords({workload.toStdString()}));
    settings_->setText(lineOfWords(settings));
}

Job TryPage::job() const {
    return TryOptions{.choice = {wordsOfLine(workloads_->text()), wordsOfLine(settings_->text())},
                      .launch = form_.launch(),
                      .once = once_->isChecked(),
                      .device = workbench().devices.choice()};
}

void TryPage::forgetRun() {
    output_->forget();
    if (run() && !live()) {
        const auto recorded = optionsOf<TryOptions>(*run());
        form_.showLaunch(recorded.launch);
        workloads_->setText(lineOfWords(recorded.choice.workloads));
        settings_->setText(lineOfWords(recorded.choice.settings));
    }
}

void TryPage::refresh() {
    const std::vector<Row> rows = part().rowsOf(tables::tried);
    std::vector<Headline::Tile> tiles;
    for (const Row& row : rows) {
        if (const std::optional<double> ratio = row.number(columns::triedRatio)) {
            tiles.push_back({tr("%1× as fast").arg(1 / *ratio, 0, 'f', 2),
                             tr("%1: %2").arg(toQString(row.text(columns::scope)),
                                              toQString(row.text(columns::verdict)))});
        }
    }
    const QString verdict = rows.empty() ? QString() : toQString(rows.back().text(columns::verdict));
    headline_->setAnswer(tr("The whole program with the changes"),
                         live()              ? tr("Running…")
                         : verdict.isEmpty() ? tr("No verdict")
                                             : verdict.left(1).toUpper() + verdict.mid(1));
    headline_->setTiles(tiles);
    summary_->setText(summaryOf(*run()));
    for (const auto& [view, table] :
         {std::pair(verdicts_, tables::tried), {edits_, tables::edits}, {rounds_, tables::programRuns}}) {
        view->records().show(tableOf(run(), table));
    }
    output_->catchUpWith(*run());
}

} // namespace vkdyno::ui
