#include "ui/pages/tune_page.h"

#include "ui/charts/plot.h"
#include "ui/text.h"
#include "ui/widgets/headline.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QPushButton>
#include <QSpinBox>
#include <QSplitter>

namespace vkdyno::ui {
namespace {

std::vector<Headline::Tile> winnerTiles(const Row& winner, const SearchHistory::Search& search) {
    std::vector<Headline::Tile> tiles;
    if (const auto median = winner.number("median_us")) {
        tiles.push_back({timeText(*median), Headline::intervalText(winner)});
    }
    if (const auto speedup = winner.number("speedup"); speedup && winner.number("start_us")) {
        tiles.push_back({QString::number(*speedup, 'f', 2) + "×",
                         TunePage::tr("as fast as the start, %1").arg(timeText(*winner.number("start_us")))});
    }
    std::ranges::copy(Headline::rateTiles(winner), std::back_inserter(tiles));
    QStringList trials{search.rows.size() == 1 ? TunePage::tr("trial") : TunePage::tr("trials")};
    for (const auto& [status, count] : search.untimed) {
        trials.push_back(countText(count) + ' ' + toQString(status));
    }
    tiles.push_back({countText(std::ssize(search.rows)), trials.join(", ")});
    return tiles;
}

} // namespace

TunePage::TunePage(Workbench& workbench)
    : Page(workbench, {tr("Tune"), "tune",
                       tr("Tune checks and times each configuration in the workload's [tune] table, and "
                          "names the fastest."),
                       true}),
      budget_(new QSpinBox), problems_(new QComboBox), copy_(new QPushButton(tr("Copy winner"))),
      headline_(new Headline),
      plot_(new Plot(
          {tr("Trial"), Axis::Quantity::Count},
          {.title = tr("Median"), .quantity = Axis::Quantity::Microseconds, .mayBeLogarithmic = true})),
      trials_(new TableView("trials")) {
    budget_->setRange(0, 1'000'000);
    budget_->setSpecialValueText(tr("all trials"));
    budget_->setToolTip(tr("The most trials for each problem"));
    addOption(plainLabel(tr("Budget")));
    addOption(budget_);
    copy_->setObjectName("copyWinner");

    auto* beside = new QVBoxLayout;
    beside->addWidget(problems_);
    beside->addStretch();
    beside->addWidget(copy_);
    auto* top = new QHBoxLayout;
    top->addWidget(headline_, 1);
    top->addLayout(beside);
    results().addLayout(top);

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setHandleWidth(8);
    splitter->addWidget(plot_);
    splitter->addWidget(trials_);
    splitter->setSizes({6400, 3600});
    results().addWidget(splitter, 1);

    connect(copy_, &QPushButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(winner_); });
    connect(problems_, &QComboBox::activated, this, [this] {
        plot_->resetZoom();
        showSearch();
    });
    connect(plot_, &Plot::picked, this,
            [this](double trial) { trials_->selectTableRow(shownSearch().rows.at(std::lround(trial) - 1)); });
}

JobOptions TunePage::jobOptions() const {
    TuneOptions options{workbench().devices.choice(), workbench().workload.choice()};
    if (budget_->value() > 0) {
        options.budget = budget_->value();
    }
    return options;
}

void TunePage::forgetRun() {
    history_ = {};
    ranked_ = false;
    problems_->clear();
    plot_->setLayers({});
    plot_->resetZoom();
}

void TunePage::refresh() {
    history_.catchUp(*run());
    while (problems_->count() < std::ssize(history_.searches())) {
        const bool following = problems_->currentIndex() == problems_->count() - 1;
        problems_->addItem(history_.searches()[problems_->count()].name);
        if (following) {
            problems_->setCurrentIndex(problems_->count() - 1);
        }
    }
    problems_->setVisible(problems_->count() > 1);

    // This leaves room for the reasons. A dot's tooltip gives the interval.
    std::set<std::string> leftOut{"configuration", "best_us", "low_us",   "high_us", "samples",
                                  "rounds",        "timer",   "limit_us", "bound",   "precision"};
    if (problems_->count() <= 1) {
        leftOut.insert("workload");
    }
    trials_->records().leaveOut(std::move(leftOut));
    trials_->records().show(tableOf(run(), tables::trials));
    if (const int median = trials_->records().columnOf("median_us");
        median >= 0 && !std::exchange(ranked_, true)) {
        trials_->sortByColumn(median, Qt::AscendingOrder);
    }
    showSearch();
}

SearchHistory::Search TunePage::shownSearch() const {
    return problems_->count() == 0 ? SearchHistory::Search() : history_.searches()[problems_->currentIndex()];
}

const Row& TunePage::trialAt(std::size_t row) const {
    return run()->table(tables::trials).records().at(row).row;
}

const Row* TunePage::resultOf(const SearchHistory::Search& search) const {
    for (const Record& result : run()->table(tables::results).records()) {
        if (problemName(result.row) == search.name) {
            return &result.row;
        }
    }
    return nullptr;
}

void TunePage::showSearch() {
    const SearchHistory::Search search = shownSearch();
    showWinner(search);
    showTrials(search);
}

void TunePage::showWinner(const SearchHistory::Search& search) {
    const Row* result = resultOf(search);
    const Row winner = result ? *result : search.bestRow ? trialAt(*search.bestRow) : Row();
    const bool timed = winner.number("median_us").has_value();
    const QString subject = joined({tr("Run %1").arg(run()->number()), search.name});
    winner_ = timed ? toQString(winner.text("configuration")) : QString();
    copy_->setEnabled(!winner_.isEmpty());
    if (timed) {
        headline_->setAnswer(joined({subject, result ? tr("winner") : tr("best so far")}),
                             winner_.isEmpty() ? tr("No parameters to tune")
                                               : QString(winner_).replace(' ', "  "));
    } else {
        headline_->setAnswer(joined({subject, toQString(winner.text("reason"))}),
                             live() && !result ? tr("Searching…") : tr("No winner"));
    }
    headline_->setTiles(winnerTiles(winner, search));
}

void TunePage::showTrials(const SearchHistory::Search& search) {
    const auto describe = [this, rows = search.rows](QPointF trial) {
        const Row& row = trialAt(rows.at(std::lround(trial.x()) - 1));
        return toQString(row.text("configuration")) + '\n' +
               tr("Interval: %1").arg(Headline::intervalText(row));
    };
    const auto fastest = std::make_shared<Trace>();
    if (search.bestRow) {
        const auto number = std::ranges::find(search.rows, *search.bestRow) - search.rows.begin() + 1;
        fastest->append({static_cast<double>(number), search.bestUs});
    }
    plot_->setLayers({{{tr("Best so far"), Look::Shape::BoldLine, 1}, search.best},
                      {{tr("Trial"), Look::Shape::Dots, 0}, search.medians, describe},
                      {{tr("Fastest"), Look::Shape::Diamonds, Tone::Good}, fastest, describe}});
}

} // namespace vkdyno::ui
