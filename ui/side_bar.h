#pragma once

#include "ui/pages/page.h"

class QListView;
class QListWidget;

namespace vkdyno::ui {

class RunListModel;

/// The window's navigation: its pages, and under them the session's runs. Selecting a run shows it on its
/// page.
class SideBar : public QWidget {
    Q_OBJECT

public:
    SideBar(const Session& session, std::vector<Page*> pages);

    Page& currentPage() const;
    void goTo(const Page& page);

Q_SIGNALS:
    void pageChanged();

private:
    void showOnItsPage(const RunPointer& run);
    void selectShownRun();

    std::vector<Page*> pages_;
    QListWidget* pageList_;
    QListView* runList_;
    RunListModel* runs_;
};

} // namespace vkdyno::ui
