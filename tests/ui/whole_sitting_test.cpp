#include "ui/state/run_data.h"
#include "ui/views/data/data_viewer.h"
#include "ui/views/source/diff_view.h"
#include "ui/views/source/source_panel.h"
#include "ui/views/source/source_view.h"
#include "ui/views/table/table_view.h"
#include "window_driver.h"

#include <QAbstractButton>
#include <QLabel>
#include <QTextBlock>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

namespace {

constexpr const char* boxBlur = R"(#version 450
layout(local_size_x = 1, local_size_y = 1) in;
layout(binding = 0, rgba8) uniform readonly image2D photo;
layout(binding = 1, rgba8) uniform writeonly image2D blurred;
void main() {
    const ivec2 size = imageSize(photo);
    const ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, size))) { return; }
    vec4 sum = vec4(0);
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            sum += imageLoad(photo, clamp(at + ivec2(dx, dy), ivec2(0), size - 1));
        }
    }
    imageStore(blurred, at, sum / 9);
}
)";

} // namespace

/// From a bare shader and a photo to a tuned kernel in a reopened session, with no workload file. Each step
/// builds on the last.
class WholeSittingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> user_;

    const DataSet& shownData() const { return user_->find<DataViewer>().dataSet(); }

    void waitForRun(std::size_t count) {
        EVENTUALLY_EQUALS(user_->workbench().session.runs().size(), count);
        user_->waitUntilIdle();
    }

    QString verdict() {
        user_->goTo("Summary");
        return user_->text("verdict");
    }

    void replaceInSource(const QString& old, const QString& typed) {
        user_->goTo("Source");
        SourceView& view = *user_->find<SourcePanel>().front();
        view.moveCursor(QTextCursor::Start);
        QVERIFY(view.find(old));
        QTest::keyClicks(&view, typed);
    }

private Q_SLOTS:
    void initTestCase() {
        user_ = std::make_unique<WindowDriver>();
        user_->write("blur.comp", QString(boxBlur).replace('\n', "\r\n"));
        QImage photo(192, 120, QImage::Format_RGB32);
        for (int index = 0; index < photo.width() * photo.height(); ++index) {
            const QPoint at(index % photo.width(), index / photo.width());
            photo.setPixel(at, qRgb(at.x(), 2 * at.y(), at.x() % 2 * 255));
        }
        QVERIFY(photo.save(user_->path("photo.jpg"), nullptr, 100));
    }

    void dropsAShaderAndAPhotoAndSeesTheOutput() {
        user_->drop("blur.comp");
        user_->drop("photo.jpg");
        waitForRun(1);
        QCOMPARE(user_->page().description().title, "Data");
        EVENTUALLY(shownData().output);
        const PictureView& output = user_->find<PictureView>("outputPicture");
        QCOMPARE(output.picture().raster.size, QSize(192, 120));
        const QColor middle = user_->find<PictureView>("outputPicture")
                                  .grab()
                                  .toImage()
                                  .pixelColor(output.widgetPointOf({100.5, 50.5}).toPoint());
        QVERIFY2(std::abs(middle.red() - 100) < 6 && std::abs(middle.green() - 100) < 6,
                 qPrintable(middle.name()));
        EVENTUALLY(user_->findInWindow<QWidget>("photo").findChild<QLabel*>("thumbnail")->pixmap().width() ==
                   36);
        QCOMPARE(verdict(), "Output not checked");
    }

    void keepsItAsExpected() {
        user_->click("step1");
        EVENTUALLY(user_->find<QAbstractButton>("useAsExpected").isVisible());
        user_->willChooseFile("expected.png");
        user_->click("useAsExpected");
        waitForRun(2);
        QCOMPARE(verdict(), "Output verified");
        QVERIFY(user_->text("reason").endsWith("against the expected file."));
    }

    void breaksAnEdgeAndSeesWhere() {
        replaceInSource("size - 1", "size - ivec2(2, 1)");
        QCOMPARE(verdict(), "Out of date");
        user_->goTo("Source");
        user_->click("saveAndRun");
        waitForRun(3);
        QCOMPARE(verdict(), "Wrong output");
        user_->click("step1");
        QCOMPARE(user_->page().description().title, "Data");
        EVENTUALLY(user_->text("readout").startsWith("(190, 0)"));
        QVERIFY(user_->text("readout").endsWith("mismatch"));
        user_->click("nextMismatch");
        QVERIFY2(user_->text("readout").startsWith("(191, 0)"), qPrintable(user_->text("readout")));
        QVERIFY(user_->find<PictureView>("inputPicture").viewpoint().centre.x() > 0.99);
    }

    void mendsIt() {
        replaceInSource("ivec2(2, 1)", "1");
        user_->press(QKeySequence::Save);
        waitForRun(4);
        QCOMPARE(verdict(), "Output verified");
        QCOMPARE(QString::fromStdString(readBytes(user_->path("blur.comp").toStdString(), {}, 1 << 20)),
                 QString(boxBlur).replace('\n', "\r\n"));
    }

    void readsItsHistory() {
        user_->goTo("History");
        QStringList outputs;
        for (int row = 0; row < user_->rows("history"); ++row) {
            outputs.push_back(user_->cell("history", row, "outputs"));
        }
        QCOMPARE(outputs, (QStringList{"", "same", "changed", "changed"}));
        QCOMPARE(user_->cell("history", 2, "source"), "+1 −1");
        QVERIFY(user_->find<DiffView>().toPlainText().contains(
            QRegularExpression(R"(\n- +12 .*ivec2\(2, 1\).*\n\+ +12 .*size - 1)")));

        auto& runs = user_->find<TableView>("history");
        QTest::mouseClick(runs.viewport(), Qt::LeftButton, Qt::ControlModifier,
                          runs.visualRect(runs.model()->index(1, 0)).center());
        QCOMPARE(user_->text("pair"), "From run 2 to run 4");
        QCOMPARE(user_->find<DiffView>().toPlainText(), "");
        user_->click("compareRuns");
        waitForRun(5);
        QCOMPARE(user_->rows("comparisons"), 1);
    }

    void tunesItAndAppliesTheWinner() {
        user_->goTo("blur.comp");
        user_->clickInWindow("tuneButton");
        waitForRun(6);
        const QStringList sides = user_->text("answer").section('=', 1).split('x');
        QCOMPARE(sides.size(), 2);
        const QString line =
            QString("layout(local_size_x = %1, local_size_y = %2) in;").arg(sides[0], sides[1]);
        QString shown;
        user_->onDialog([&](QWidget* modal) {
            if (modal && modal->objectName() == "applyDialog") {
                shown = modal->findChild<DiffView*>()->toPlainText() + user_->read("blur.comp");
                modal->findChild<QAbstractButton*>("confirmApply")->click();
            }
            return !shown.isEmpty();
        });
        user_->click("apply");
        waitForRun(7);
        QVERIFY2(shown.contains("+    2  " + line) && shown.endsWith(boxBlur), qPrintable(shown));
        QVERIFY(user_->read("blur.comp").contains(line));
        QCOMPARE(verdict(), "Output verified");
        QVERIFY(user_->text("facts").startsWith("local_size=" + sides.join('x')));
    }

    void savesReopensAndCarriesOn() {
        user_->willChooseFile("sitting");
        user_->trigger("save");
        user_->waitUntilIdle();
        std::filesystem::remove_all(dataCacheFolder());

        WindowDriver later;
        later.window().open(user_->path("sitting.vkdyno"));
        later.waitUntilIdle();
        EVENTUALLY(later.workbench().workload.isInspected());
        QCOMPARE(later.text("verdict"), "Output verified");
        later.selectRun(2);
        later.clickProblem("Wrong");
        EVENTUALLY(later.text("readout").startsWith("(190, 0)"));
        later.goTo("Source");
        QVERIFY(later.find<SourcePanel>().front()->isReadOnly() &&
                later.find<SourcePanel>().front()->text().contains("ivec2(2, 1)"));
        later.start();
        later.waitUntilIdle();
        later.goTo("Summary");
        QCOMPARE(later.page().run()->number(), 8);
        QCOMPARE(later.text("verdict"), "Output verified");
    }

    void savesItAsAWorkload() {
        user_->willChooseFile("blur.toml");
        user_->click("saveAsWorkload");
        EVENTUALLY(user_->workbench().workload.name().endsWith("blur.toml") && user_->page().run());
        user_->waitUntilIdle();
        QCOMPARE(verdict(), "Output verified");
        QVERIFY(user_->read("blur.toml").contains(R"(blurred.file = "expected.png")"));
        QVERIFY(user_->page().commandLine().endsWith("blur.toml --explain"));
    }

    void cleanupTestCase() { user_.reset(); }
};

VKDYNO_TEST(WholeSittingTest)

#include "whole_sitting_test.moc"
