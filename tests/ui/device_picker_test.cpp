#include "support/test_main.h"
#include "ui/shell/device_picker.h"
#include "window_driver.h"

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

/// With the driver listed twice, which makes two equal devices.
class DevicePickerTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

private Q_SLOTS:
    void initTestCase() {
        const QString driver = qEnvironmentVariable("VK_DRIVER_FILES");
        QVERIFY(QFile::copy(driver, folder_.filePath("second.json")));
        qputenv("VK_DRIVER_FILES", (driver + ':' + folder_.filePath("second.json")).toLocal8Bit());
    }

    void theNextWindowBeginsOnTheSameDevice() {
        WindowDriver earlier;
        auto& picker = earlier.findInWindow<DevicePicker>();
        EVENTUALLY_EQUALS(picker.count(), 3);
        QVERIFY(earlier.workbench().devices.choice().device.empty());
        QTest::keyClick(&picker, Qt::Key_End);

        WindowDriver user(WindowDriver::Launch::Again);
        EVENTUALLY(user.workbench().devices.choice().device == "1");
    }
};

VKDYNO_TEST(DevicePickerTest)
#include "device_picker_test.moc"
