#pragma once

#include <QComboBox>

namespace vkdyno::ui {

class DeviceList;

/// Chooses the device for the next job.
class DevicePicker : public QComboBox {
    Q_OBJECT

public:
    explicit DevicePicker(DeviceList& devices);

private:
    void fill(const DeviceList& devices);
};

} // namespace vkdyno::ui
