#include "ui/pages/inspector/binding_editor.h"

#include "base/names.h"
#include "chart/text.h"
#include "commands/run/tables.h"
#include "data/tolerance.h"
#include "ui/pages/inspector/file_field.h"
#include "ui/state/run_data.h"
#include "ui/views/data/picture.h"
#include "ui/views/icons.h"
#include "ui/views/labels.h"
#include "workload/data_file.h"

#include <QComboBox>
#include <QDropEvent>
#include <QFormLayout>
#include <QLineEdit>

namespace vkdyno::ui {
namespace {

constexpr int thumbnailSide = 36;

QImage thumbnailOf(const DataPointer& data, int side) {
    Picture picture{.data = data, .raster = Raster::of(*data, {})};
    if (picture.raster.pixels == 0) {
        return {};
    }
    picture.range = picture.usualRange();
    const QSizeF size = picture.raster.size;
    const double step = std::max(size.width(), size.height()) / side;
    return picture.draw({side, side}, QPointF(size.width() - side * step, size.height() - side * step) / 2,
                        step, {});
}

} // namespace

BindingEditor::BindingEditor(Workbench& workbench, Inspection::Binding binding)
    : workbench_(workbench), binding_(std::move(binding)), thumbnail_(new QLabel) {
    setObjectName(toQString(binding_.name));
    setAcceptDrops(binding_.isRead);
    thumbnail_->setObjectName("thumbnail");
    thumbnail_->setFixedSize(thumbnailSide, thumbnailSide);
    thumbnail_->setAlignment(Qt::AlignCenter);
    const QString use = binding_.isRead && binding_.isWritten ? QString()
                        : binding_.isRead                     ? tr("input")
                                                              : tr("output");
    auto* head = new QGridLayout;
    head->setVerticalSpacing(0);
    head->setHorizontalSpacing(8);
    head->setColumnStretch(1, 1);
    head->addWidget(thumbnail_, 0, 0, 2, 1);
    head->addWidget(shrinkable(plainLabel(objectName(), 1, QFont::DemiBold)), 0, 1);
    head->addWidget(shrinkable(new QuietLabel(joined({binding_.isImage ? tr("image") : tr("buffer"), use}))),
                    1, 1);
    auto* form = new QFormLayout(this);
    form->setContentsMargins(0, 2, 0, 2);
    form->setVerticalSpacing(3);
    form->addRow(head);
    if (binding_.isRead) {
        addStart(*form);
    }
    if (binding_.isWritten) {
        addCheck(*form);
    }
    refresh();
}

void BindingEditor::addStart(QFormLayout& form) {
    file_ = new FileField(objectName() + " file", tr("Start %1 From").arg(objectName()), dataFileFilter());
    fill_ = new QComboBox;
    fill_->setObjectName(objectName() + " fill");
    fill_->setEditable(true);
    fill_->setInsertPolicy(QComboBox::NoInsert);
    fill_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    fill_->lineEdit()->setAcceptDrops(false);
    fill_->addItems(
        {"", "uniform(0, 1)", "uniform(-1, 1)", "normal(0, 1)", "integers(0, 100)", "index", "0", "1"});
    fill_->setToolTip(tr("Random numbers, each element's index, or one number for all"));
    form.addRow(tr("File"), file_);
    form.addRow(tr("Fill"), fill_);
    connect(file_, &FileField::chosen, this, &BindingEditor::takeFile);
    const auto takeFill = [this] {
        if (fill_->currentText().trimmed() != valueAmong(workbench_.workload.choice().fills, binding_.name)) {
            workbench_.workload.setFill(binding_.name, fill_->currentText());
        }
    };
    connect(fill_, &QComboBox::activated, this, takeFill);
    connect(fill_->lineEdit(), &QLineEdit::editingFinished, this, takeFill);
}

void BindingEditor::addCheck(QFormLayout& form) {
    const auto setCheck = [this](const std::string& key, const QString& value) {
        if (value.trimmed() != valueAmong(workbench_.workload.choice().checks, binding_.name + '.' + key)) {
            workbench_.workload.setCheck(binding_.name + '.' + key, value);
        }
    };
    expected_ =
        new FileField(objectName() + " expected", tr("Expect of %1").arg(objectName()), dataFileFilter());
    connect(expected_, &FileField::chosen, this, [this, setCheck](const QString& file) {
        setCheck("file", file);
        workbench_.runAgain();
    });
    auto* row = new QHBoxLayout;
    row->setSpacing(3);
    for (const auto& [key, meaning] : {std::pair("abs", tr("How far an element may be off")),
                                       {"rel", tr("The same, as a share of the expected value")}}) {
        QLineEdit* field = tolerances_[key] = new QLineEdit;
        field->setObjectName(objectName() + ' ' + key);
        field->setToolTip(meaning + tr(". The default follows the type and the size of the values."));
        field->setAcceptDrops(false);
        connect(field, &QLineEdit::editingFinished, this,
                [setCheck, field, name = key] { setCheck(name, field->text()); });
        row->addWidget(field);
    }
    comparing_ = new QComboBox;
    comparing_->setObjectName(objectName() + " compare");
    comparing_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const QStringList titles{tr("in order"), tr("in any order"), tr("by its sum"), tr("not at all")};
    const auto* usual = std::ranges::find(comparingNames, usualCheck("compare").toStdString());
    comparing_->addItem(titles.value(usual - comparingNames.begin(), tr("automatic")));
    for (int index = 0; index < titles.size(); ++index) {
        comparing_->addItem(titles[index], toQString(comparingNames.at(index)));
    }
    connect(comparing_, &QComboBox::activated, this,
            [this, setCheck] { setCheck("compare", comparing_->currentData().toString()); });
    form.addRow(tr("Expected"), expected_);
    form.addRow(tr("Within"), row);
    form.addRow(tr("Compare"), comparing_);
}

QString BindingEditor::usualCheck(const std::string& key) const {
    const Assignments::Item* item = findNamed(binding_.check.items, key);
    return item ? toQString(item->value) : QString();
}

void BindingEditor::refresh() {
    const WorkloadChoice choice = workbench_.workload.choice();
    const auto checkOf = [&](const std::string& key) {
        return valueAmong(choice.checks, binding_.name + '.' + key);
    };
    if (file_) {
        const QString file = valueAmong(choice.data, binding_.name);
        const QString fill = valueAmong(choice.fills, binding_.name);
        const bool startsFromFile = isDataFile(binding_.start);
        file_->showFile(file, startsFromFile && fill.isEmpty() ? toQString(binding_.start)
                                                               : tr("none; drop one here"));
        fill_->lineEdit()->setPlaceholderText(!file.isEmpty() || startsFromFile ? tr("none")
                                              : binding_.start.empty()          ? tr("random")
                                                                                : toQString(binding_.start));
        if (!fill_->hasFocus()) {
            fill_->setEditText(fill);
        }
    }
    if (expected_) {
        const QString reference = valueAmong(choice.checks, "reference") +
                                  toQString(workbench_.workload.files().inspection.reference);
        const QString usual = usualCheck("file") + usualCheck("same_as");
        expected_->showFile(checkOf("file"), !usual.isEmpty()      ? usual
                                             : reference.isEmpty() ? tr("no file")
                                                                   : tr("as the reference"));
        comparing_->setCurrentIndex(std::max(comparing_->findData(checkOf("compare")), 0));
    }
    for (const auto& [key, field] : tolerances_) {
        field->setPlaceholderText(usualCheck(key).isEmpty() ? (key == "abs" ? tr("absolute") : tr("relative"))
                                                            : usualCheck(key));
        if (!field->hasFocus()) {
            field->setText(checkOf(key));
        }
    }
    showThumbnail();
}

void BindingEditor::showThumbnail() {
    const RunPart part = workbench_.selection.runOf("run");
    std::vector<Row> rows = part ? rowsOfProblem(*part.run, tables::data, workbench_.selection.resultIn(part))
                                 : std::vector<Row>();
    if (rows.empty() && thumbnailDigest_ && workbench_.session.isBeingWritten(part.run)) {
        return;
    }
    std::erase_if(rows, [&](const Row& row) {
        return row.text(columns::dataName) != binding_.name ||
               (row.text(columns::holds) != holding::input && row.text(columns::holds) != holding::output);
    });
    std::ranges::stable_partition(rows, [&](const Row& row) {
        return (row.text(columns::holds) == holding::input) != binding_.isRead;
    });
    const std::string digest = rows.empty() ? "" : rows.back().text(columns::digest);
    if (std::exchange(thumbnailDigest_, digest) == digest) {
        return;
    }
    const auto show = [this, digest](const std::vector<DataPointer>& data, const QString& /*error*/) {
        if (thumbnailDigest_ != digest) {
            return;
        }
        const double ratio = devicePixelRatioF();
        QPixmap picture = QPixmap::fromImage(data.empty() || !data.front()
                                                 ? QImage()
                                                 : thumbnailOf(data.front(), qRound(thumbnailSide * ratio)));
        picture.setDevicePixelRatio(ratio);
        thumbnail_->setPixmap(
            picture.isNull() ? iconNamed(binding_.isImage ? "image" : "table").pixmap(QSize(24, 24), ratio)
                             : picture);
    };
    rows.empty() ? show({}, {}) : readRunData(workbench_.session.workingFile(), {rows.back()}, this, show);
}

void BindingEditor::takeFile(const QString& file) {
    workbench_.workload.setFile(binding_.name, file);
    workbench_.runAgain();
}

void BindingEditor::dragEnterEvent(QDragEnterEvent* event) {
    const QStringList files = draggedFiles(*event);
    event->setAccepted(files.size() == 1 && isDataFile(files.front().toStdString()));
}

void BindingEditor::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    takeFile(draggedFiles(*event).front());
}

} // namespace vkdyno::ui
