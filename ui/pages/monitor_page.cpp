#include "ui/pages/monitor_page.h"

#include "ui/charts/plot.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QScrollBar>
#include <QSplitter>

namespace vkdyno::ui {

MonitorPage::MonitorPage(Workbench& workbench)
    : Page(workbench,
           {tr("Monitor"), "monitor",
            tr("Monitor runs a workload until you stop it, and flags the samples in which it slowed down."),
            true}),
      plot_(new Plot({tr("Elapsed (s)")}, {.title = tr("Time of one run"),
                                           .quantity = Axis::Quantity::Microseconds,
                                           .mayBeLogarithmic = true})),
      streams_(new TableView("streams")), flagged_(new TableView("flagged")) {
    streams_->fitHeightToRows(6);
    auto* beside = new QWidget;
    auto* column = new QVBoxLayout(beside);
    column->setContentsMargins({});
    column->addWidget(plainLabel(tr("Streams"), 1, QFont::DemiBold));
    column->addWidget(streams_);
    column->addSpacing(4);
    column->addWidget(plainLabel(tr("Flagged samples"), 1, QFont::DemiBold));
    column->addWidget(flagged_, 1);

    auto* splitter = new QSplitter;
    splitter->setHandleWidth(10);
    splitter->addWidget(plot_);
    splitter->addWidget(beside);
    splitter->setSizes({5600, 4400});
    results().addWidget(splitter, 1);
    connect(plot_, &Plot::picked, this, &MonitorPage::selectFlaggedAt);

    QScrollBar* scroll = flagged_->verticalScrollBar();
    connect(scroll, &QScrollBar::valueChanged, this,
            [this, scroll](int row) { atNewest_ = row == scroll->maximum(); });
    connect(scroll, &QScrollBar::rangeChanged, this, [this, scroll] {
        if (atNewest_ && live()) {
            scroll->setValue(scroll->maximum());
        }
    });
}

JobOptions MonitorPage::jobOptions() const {
    return MonitorOptions{workbench().devices.choice(), workbench().workload.choice()};
}

void MonitorPage::forgetRun() {
    history_ = {};
    atNewest_ = true;
    plot_->setLayers({});
    plot_->resetZoom();
}

void MonitorPage::refresh() {
    history_.catchUp(*run());
    const std::vector<MonitorHistory::Stream>& streams = history_.streams();
    std::vector<Layer> layers;
    layers.reserve(2 * streams.size());
    for (int index = 0; index < std::ssize(streams); ++index) {
        layers.push_back({{streams[index].name, Look::Shape::Line, index}, streams[index].times});
    }
    for (const MonitorHistory::Stream& stream : streams) {
        const QString legend = &stream == &streams.front() ? tr("Flagged") : QString();
        const QString description = tr("%1, flagged").arg(stream.name);
        layers.push_back({{legend, Look::Shape::Triangles, Tone::Bad},
                          stream.flagged,
                          [description](QPointF /*point*/) -> const QString& { return description; }});
    }
    plot_->setLayers(std::move(layers));
    streams_->records().revise(history_.summary(*run()));
    flagged_->records().leaveOut(streams.size() > 1 ? std::set<std::string>()
                                                    : std::set<std::string>{"stream"});
    flagged_->records().show(history_.flaggedSamples());
}

void MonitorPage::selectFlaggedAt(double seconds) {
    std::size_t firstRow = 0;
    for (const Record& block : history_.flaggedSamples()->records()) {
        const std::vector<double>& elapsed = block.findSeries("elapsed_s")->values;
        if (const auto found = std::ranges::find(elapsed, seconds); found != elapsed.end()) {
            flagged_->selectTableRow(firstRow + (found - elapsed.begin()));
            return;
        }
        firstRow += elapsed.size();
    }
}

} // namespace vkdyno::ui
