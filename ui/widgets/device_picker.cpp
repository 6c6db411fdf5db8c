#include "ui/widgets/device_picker.h"

#include "ui/state/device_list.h"
#include "ui/text.h"

#include <QStandardItemModel>

namespace vkdyno::ui {

DevicePicker::DevicePicker(DeviceList& devices) {
    setPlaceholderText(tr("Looking for devices…"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(24);
    setEnabled(false);
    connect(&devices, &DeviceList::listed, this, [this, &devices] { fill(devices); });
    connect(this, &QComboBox::currentIndexChanged, this,
            [this, &devices] { devices.choose({currentData().toString().toStdString()}); });
}

void DevicePicker::fill(const DeviceList& devices) {
    if (devices.profiles().size() != 1) {
        addItem(devices.profiles().empty() ? tr("No Vulkan device") : tr("The best device"));
    }
    for (const DeviceProfile& device : devices.profiles()) {
        addItem(toQString(device.name), QString::number(device.index));
        QStandardItem* item = static_cast<QStandardItemModel*>(model())->item(count() - 1);
        item->setEnabled(device.unusable.empty());
        item->setToolTip(plainToolTip(
            joined({toQString(device.type), toQString(device.driver), toQString(device.unusable)})));
    }
    setCurrentIndex(0);
    setEnabled(devices.problem().isEmpty());
}

} // namespace vkdyno::ui
