#include "ui/pages/all_pages.h"

#include "ui/pages/compare_page.h"
#include "ui/pages/device_page.h"
#include "ui/pages/monitor_page.h"
#include "ui/pages/profile_page.h"
#include "ui/pages/suite_page.h"
#include "ui/pages/transpose_page.h"
#include "ui/pages/tune_page.h"

namespace vkdyno::ui {

std::vector<Page*> makePages(Workbench& workbench) {
    std::vector<Page*> pages{new ProfilePage(workbench),   new SuitePage(workbench),
                             new MonitorPage(workbench),   new TunePage(workbench),
                             new TransposePage(workbench), new DevicePage(workbench)};
    auto* compare = new ComparePage(workbench);
    for (const Page* page : pages) {
        QObject::connect(page, &Page::comparisonWanted, compare, &ComparePage::compareRuns);
    }
    pages.push_back(compare);
    return pages;
}

} // namespace vkdyno::ui
