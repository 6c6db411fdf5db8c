#pragma once

#include "jobs/options.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace vkdyno::ui {

/// What to transpose next, and how far to go. It checks nothing: the job does.
class TransposeForm : public QWidget {
    Q_OBJECT

public:
    TransposeForm();

    /// Without the device.
    TransposeOptions options() const;

Q_SIGNALS:
    /// Enter was pressed in a field.
    void entered();

private:
    QLineEdit* makeField(const QString& objectName, const QString& text, const QString& toolTip);
    void askForFolder();

    QLineEdit* shape_;
    QLineEdit* perm_;
    QComboBox* type_;
    QComboBox* mode_;
    QLineEdit* folder_;
};

} // namespace vkdyno::ui
