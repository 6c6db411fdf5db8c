#pragma once

#include <QWidget>

class QLineEdit;

namespace vkdyno::ui {

class SettingsModel;

/// Lets the user change a workload's sizes and values, and set a name that its file does not list.
class SettingsEditor : public QWidget {
    Q_OBJECT

public:
    explicit SettingsEditor(SettingsModel& settings);

private:
    void addTyped();

    SettingsModel& settings_;
    QLineEdit* typed_;
};

} // namespace vkdyno::ui
