#include "ui/side_bar.h"

#include "ui/models/run_list_model.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QListWidget>

namespace vkdyno::ui {

SideBar::SideBar(const Session& session, std::vector<Page*> pages)
    : pages_(std::move(pages)), pageList_(new QListWidget), runList_(new QListView),
      runs_(new RunListModel(session, this)) {
    pageList_->setObjectName("pages");
    QFont larger = font();
    larger.setPointSizeF(larger.pointSizeF() * 1.15);
    pageList_->setFont(larger);
    const int rowHeight = 2 * fontMetrics().height() + 2;
    for (const Page* page : pages_) {
        auto* item = new QListWidgetItem("  " + page->description().title, pageList_);
        item->setSizeHint({0, rowHeight});
        connect(page, &Page::runChanged, this, [this, page] {
            if (page == &currentPage()) {
                selectShownRun();
            }
        });
    }
    pageList_->setFixedHeight(pageList_->count() * rowHeight + 2 * pageList_->frameWidth());
    pageList_->setCurrentRow(0);

    runList_->setObjectName("runs");
    runList_->setModel(runs_);
    runList_->setSpacing(3);
    runList_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    setFixedWidth(fontMetrics().horizontalAdvance("monitor · 28 Dec 20:00") + 36);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(pageList_);
    layout->addSpacing(4);
    layout->addWidget(new QuietLabel(tr("Runs in this session")));
    layout->addWidget(runList_, 1);

    connect(pageList_, &QListWidget::currentRowChanged, this, [this] {
        selectShownRun();
        Q_EMIT pageChanged();
    });
    connect(runList_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.empty()) {
                    showOnItsPage(runs_->runAt(selected.front().topLeft()));
                }
            });
    connect(runs_, &RunListModel::rowsInserted, this, &SideBar::selectShownRun);
    connect(runs_, &RunListModel::modelReset, this, [this] {
        if (runs_->rowCount() > 0) {
            runList_->setCurrentIndex(runs_->index(runs_->rowCount() - 1));
        }
    });
}

Page& SideBar::currentPage() const {
    return *pages_.at(pageList_->currentRow());
}

void SideBar::goTo(const Page& page) {
    pageList_->setCurrentRow(static_cast<int>(std::ranges::find(pages_, &page) - pages_.begin()));
}

void SideBar::showOnItsPage(const RunPointer& run) {
    for (Page* page : pages_) {
        if (page->isPageFor(*run)) {
            page->showRun(run);
            goTo(*page);
        }
    }
}

void SideBar::selectShownRun() {
    runList_->selectionModel()->setCurrentIndex(runs_->indexOf(currentPage().run()),
                                                QItemSelectionModel::ClearAndSelect);
}

} // namespace vkdyno::ui
