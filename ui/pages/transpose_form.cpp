#include "ui/pages/transpose_form.h"

#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QToolButton>

namespace vkdyno::ui {
namespace {

enum class TransposeMode { Measure, ModelOnly, PlanOnly };

} // namespace

TransposeForm::TransposeForm()
    : shape_(makeField("shape", "64, 48, 80",
                       tr("The input's extents as in NumPy: the last axis is contiguous"))),
      perm_(makeField("perm", "2, 0, 1",
                      tr("For each axis of the output, the input's axis that it is, counted from 0: "
                         "out = in.transpose(perm)"))),
      type_(new QComboBox), mode_(new QComboBox),
      folder_(makeField("folder", {}, tr("The next run writes its winner's shader and workload file here"))) {
    type_->setObjectName("type");
    type_->setToolTip(tr("The type of the elements"));
    type_->addItems(
        {"u8", "i8", "f16", "bf16", "u16", "i16", "f32", "u32", "i32", "f64", "u64", "i64", "c64", "c128"});
    type_->setCurrentText("f32");
    mode_->setObjectName("mode");
    mode_->setToolTip(tr("Which of the candidates that the model ranks are checked and timed"));
    mode_->addItems({tr("Time the best %1").arg(TransposeOptions().budget), tr("Trust the model's first"),
                     tr("Plan only")});
    folder_->setPlaceholderText(tr("no folder"));
    folder_->setClearButtonEnabled(true);
    auto* browse = new QToolButton;
    browse->setObjectName("chooseFolder");
    browse->setText(tr("…"));
    browse->setToolTip(tr("Choose the folder"));
    connect(browse, &QToolButton::clicked, this, &TransposeForm::askForFolder);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(plainLabel(tr("Shape")));
    row->addWidget(shape_, 4);
    row->addWidget(plainLabel(tr("Permutation")));
    row->addWidget(perm_, 3);
    row->addWidget(type_);
    row->addWidget(mode_);
    row->addSpacing(10);
    row->addWidget(plainLabel(tr("Write winner to")));
    row->addWidget(folder_, 4);
    row->addWidget(browse);
}

TransposeOptions TransposeForm::options() const {
    const auto mode = static_cast<TransposeMode>(mode_->currentIndex());
    return {.shape = shape_->text().toStdString(),
            .perm = perm_->text().toStdString(),
            .type = type_->currentText().toStdString(),
            .planOnly = mode == TransposeMode::PlanOnly,
            .modelOnly = mode == TransposeMode::ModelOnly,
            .emitFolder = folder_->text().toStdString()};
}

QLineEdit* TransposeForm::makeField(const QString& objectName, const QString& text, const QString& toolTip) {
    auto* field = new QLineEdit(text);
    field->setObjectName(objectName);
    field->setToolTip(toolTip);
    connect(field, &QLineEdit::returnPressed, this, &TransposeForm::entered);
    return field;
}

void TransposeForm::askForFolder() {
    const QString folder =
        QFileDialog::getExistingDirectory(this, tr("Write the Winner To"), folder_->text());
    if (!folder.isEmpty()) {
        folder_->setText(folder);
    }
}

} // namespace vkdyno::ui
