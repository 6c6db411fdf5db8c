#include "ui/state/device_list.h"

#include "jobs/catalogue.h"
#include "ui/state/background.h"
#include "ui/text.h"

#include <QCoroFuture>
#include <QPointer>
#include <QTimer>

namespace vkdyno::ui {

DeviceList::DeviceList() {
    // From the event loop, so that even an answer that comes at once finds its listeners connected.
    QTimer::singleShot(0, this, [this] { list(); });
}

QCoro::Task<void> DeviceList::list() {
    const QPointer alive(this);
    const auto found = std::make_shared<std::vector<DeviceProfile>>();
    const QFuture<Outcome> listing = inBackground([found] { *found = listDevices(); });
    const Outcome outcome = co_await listing;
    if (!alive) {
        co_return;
    }
    profiles_ = std::move(*found);
    problem_ = toQString(outcome.error);
    const auto usable = [](const DeviceProfile& device) { return device.unusable.empty(); };
    if (!profiles_.empty() && std::ranges::none_of(profiles_, usable)) {
        problem_ = toQString(profiles_.front().name + ": " + profiles_.front().unusable);
    }
    Q_EMIT listed();
}

} // namespace vkdyno::ui
