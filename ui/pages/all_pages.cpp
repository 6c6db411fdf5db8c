#include "ui/pages/all_pages.h"

#include "ui/pages/device_page.h"
#include "ui/pages/monitor_page.h"
#include "ui/pages/profile_page.h"
#include "ui/pages/suite_page.h"
#include "ui/pages/transpose_page.h"
#include "ui/pages/tune_page.h"

namespace vkdyno::ui {

std::vector<Page*> makePages(Workbench& workbench) {
    return {
        new ProfilePage(workbench), new SuitePage(workbench),     new MonitorPage(workbench),
        new TunePage(workbench),    new TransposePage(workbench), new DevicePage(workbench),
    };
}

} // namespace vkdyno::ui
