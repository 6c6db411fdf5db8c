#include "ui/pages/source/source_page.h"

#include "records/subjects.h"
#include "ui/state/problems.h"
#include "ui/views/icons.h"
#include "ui/views/labels.h"
#include "ui/views/source/source_view.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QToolButton>

namespace vkdyno::ui {
namespace {

/// The counts of shaders that have no source, with a line for each instruction that was counted.
SourcePanel::File instructionsOf(std::vector<Row> rows) {
    std::erase_if(rows, [](const Row& row) { return row.number(columns::line).has_value(); });
    SourcePanel::File file{{SourcePage::tr("Instructions")}};
    for (std::int64_t line = 0; Row & row : rows) {
        file.text +=
            toQString(fmt::format("{}: {}\n", row.text(columns::stage), row.text(columns::instruction)));
        row.set(columns::sourceFile, "").set(columns::line, ++line);
    }
    file.heats = figuresOfLines(rows)[""];
    return file;
}

void addMarks(const std::vector<ProblemEntry>& problems, const std::vector<Listing>& files,
              const Listing& file, LineMarks& marks) {
    for (const ProblemEntry& problem : problems) {
        if (problem.line > 0 && counterpartIn(files, problem.file) == &file) {
            LineMark& mark = marks.try_emplace(problem.line, LineMark{problem.tone}).first->second;
            mark = {std::max(mark.tone, problem.tone), QString(mark.text + '\n' + problem.text).trimmed()};
        }
    }
}

} // namespace

SourcePage::SourcePage(Workbench& workbench)
    : Page(workbench, {tr("Source"), "kernel", "run"}, Frame::None), panel_(new SourcePanel),
      origin_(new QuietLabel), current_(iconButton("editCurrent", "next", tr("Edit the current files"), {})),
      discard_(iconButton("discardEdits", "clear", tr("Discard edits"),
                          tr("Go back to what this file has on disk"))),
      save_(iconButton("saveAndRun", "save", tr("Save and run"),
                       tr("Save the edited files, and run the kernel (Ctrl+S)"))) {
    origin_->setObjectName("origin");
    origin_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout;
    row->addWidget(origin_, 1);
    for (QToolButton* button : {current_, discard_, save_}) {
        row->addWidget(button);
    }
    results().addWidget(panel_, 1);
    results().addLayout(row);

    connect(panel_, &SourcePanel::currentChanged, this, &SourcePage::updateControls);
    connect(panel_, &SourcePanel::edited, this, [&workbench](const QString& path, const QString& text) {
        if (const Listing* file = counterpartIn(workbench.workload.files().sources, path)) {
            workbench.drafts.edit(*file, text);
        }
    });
    connect(&workbench.selection, &Selection::lineWanted, panel_, &SourcePanel::goToLine);
    connect(current_, &QToolButton::clicked, this, [this] {
        wantsCurrent_ = true;
        refresh();
    });
    connect(discard_, &QToolButton::clicked, this,
            [this] { this->workbench().drafts.discard(panel_->front()->path()); });
    connect(save_, &QToolButton::clicked, this, [this] {
        // The button says so if it replaces another program's save of the file in front.
        const QString path = panel_->front()->path();
        if (Workbench& bench = this->workbench();
            bench.saveDrafts(QStringList(bench.drafts.has(path) ? 1 : 0, path), true) &&
            bench.saveDrafts(bench.draftsOfKernel())) {
            bench.runAgain();
        }
    });
}

void SourcePage::forgetRun() {
    wantsCurrent_ = false;
}

bool SourcePage::showsRecorded() const {
    if (!part() || wantsCurrent_ || !workbench().failure().isEmpty()) {
        return false;
    }
    const std::vector<RunPart> runs = workbench().selection.runsOf(part().subject);
    const bool isLatest = std::find_if(runs.rbegin(), runs.rend(), [](const RunPart& each) {
                              return each.family() == "run";
                          })->run == run();
    return !part().subject.hasFiles ||
           (!isLatest && !workbench().workload.filesChangedSince(part()).isEmpty());
}

void SourcePage::refresh() {
    showsRecorded() ? showRecorded() : showOnDisk();
    updateControls();
}

void SourcePage::annotate(SourcePanel::File& shown, const std::vector<Listing>& files,
                          const Listing& file) const {
    const Row result = workbench().selection.resultIn(part());
    addMarks(hazardsIn(part()), files, file, shown.marks);
    addMarks(findingsIn(part(), result), files, file, shown.marks);
    for (auto& [path, heats] : figuresOfLines(rowsOfProblem(*run(), tables::lines, result))) {
        if (counterpartIn(files, toQString(path)) == &file) {
            shown.heats = std::move(heats);
        }
    }
}

/// What the driver made of the shaders follows them.
void SourcePage::showFiles(std::vector<SourcePanel::File> files) {
    const Row result = workbench().selection.resultIn(part());
    std::map<QString, QString> texts;
    for (const Row& row : part() ? rowsOfProblem(*run(), tables::statistics, result) : std::vector<Row>()) {
        texts[tr("Driver's statistics")] += toQString(
            fmt::format("{}: {} = {}    // {}\n", row.text(columns::stage), row.text(columns::driversName),
                        row.text(columns::driversValue), row.text(columns::driversDescription)));
    }
    for (const Row& row : part() ? rowsOfProblem(*run(), tables::machineCode, result) : std::vector<Row>()) {
        texts[toQString(row.text(columns::stage) + ": " + row.text(columns::driversName))
                  .replace('/', ' ')] += toQString(row.text(columns::text));
    }
    if (SourcePanel::File counted =
            instructionsOf(part() ? rowsOfProblem(*run(), tables::lines, result) : std::vector<Row>());
        !counted.heats.empty()) {
        files.push_back(std::move(counted));
    }
    for (const auto& [title, text] : texts) {
        files.push_back({{title, text}});
    }
    panel_->showFiles(files);
}

void SourcePage::showRecorded() {
    const std::vector<Listing> recorded = part().listings();
    std::vector<SourcePanel::File> files;
    for (const Listing& file : recorded) {
        annotate(files.emplace_back(SourcePanel::File{file}), recorded, file);
    }
    showFiles(std::move(files));
}

void SourcePage::showOnDisk() {
    const std::vector<Listing>& onDisk = workbench().workload.files().sources;
    const std::vector<Listing> recorded = part() ? listingsOf(*run()) : std::vector<Listing>();
    const SourceDrafts& drafts = workbench().drafts;
    std::vector<SourcePanel::File> files;
    for (const Listing& file : onDisk) {
        SourcePanel::File shown{
            {file.path, drafts.textOf(file)}, {}, QFileInfo(file.path).isWritable(), drafts.has(file.path)};
        addMarks(problemsInMessage(workbench().failure()), onDisk, file, shown.marks);
        if (const Listing* ran = counterpartIn(recorded, file.path); ran && ran->text == file.text) {
            annotate(shown, onDisk, file);
        }
        files.push_back(std::move(shown));
    }
    showFiles(std::move(files));
}

void SourcePage::updateControls() {
    const SourceView* front = panel_->front();
    const bool isRecorded = showsRecorded();
    const Listing* onDisk =
        front && !isRecorded ? counterpartIn(workbench().workload.files().sources, front->path()) : nullptr;
    const bool isOvertaken = onDisk && workbench().drafts.isOvertaken(*onDisk);
    current_->setVisible(isRecorded && part().subject.hasFiles);
    discard_->setVisible(onDisk && workbench().drafts.has(onDisk->path));
    save_->setVisible(onDisk && !front->isReadOnly());
    save_->setEnabled(!workbench().draftsOfKernel().empty());
    save_->setText(isOvertaken ? tr("Overwrite and run") : tr("Save and run"));
    if (isRecorded) {
        origin_->setText(tr("As it was in run %1").arg(run()->number()));
    } else if (!front) {
        origin_->setText(workbench().workload.isInspected() ? tr("This kernel has no source text to show")
                                                            : QString());
    } else {
        origin_->setText(isOvertaken ? tr("Another program has saved this file since you began to edit it")
                         : front->isReadOnly() ? tr("This file is read-only")
                                               : front->path());
    }
}

} // namespace vkdyno::ui
