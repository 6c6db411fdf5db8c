#include "ui/state/run_data.h"
#include "ui/views/data/data_grid.h"
#include "ui/views/data/data_plot.h"
#include "ui/views/data/data_viewer.h"
#include "window_driver.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

class DataPageTest : public QObject {
    Q_OBJECT

    /// Runs it, and waits until its data is shown.
    static void show(WindowDriver& user, const QString& declarations, const QString& body,
                     const QString& rest) {
        user.write("k.comp", "#version 450\nlayout(local_size_x = 8) in;\n" + declarations +
                                 "\nvoid main() { const int i = int(gl_GlobalInvocationID.x); " + body +
                                 "; }\n");
        user.write("k.toml", "shader = 'k.comp'\n" + rest);
        user.load("k.toml");
        user.goTo("Data");
        user.start();
        user.waitUntilIdle();
        QCOMPARE(user.failure(), "");
        EVENTUALLY(user.find<DataViewer>().dataSet().output);
    }

    static int pixelsOf(PictureView& view, Flaw flaw) {
        const QImage drawn = view.grab(view.pictureArea()).toImage().convertToFormat(QImage::Format_RGB32);
        const auto* pixels = reinterpret_cast<const QRgb*>(drawn.constBits());
        return static_cast<int>(
            std::count(pixels, pixels + qsizetype{drawn.width()} * drawn.height(), colourOfFlaw(flaw)));
    }

private Q_SLOTS:
    void aBufferOfStructsIsATableWithOffsetsAndMismatches() {
        WindowDriver user;
        show(user,
             "struct P { vec3 at; int id; float mass; }; layout(binding = 0) buffer A { uint n; P p[]; } a; "
             "layout(binding = 1) buffer B { uint n; P p[]; } b;",
             "if (i == 0) b.n = a.n; b.p[i] = a.p[i]; if (i == 5) b.p[i].id = 77; if (i == 900) b.p[i].at.z "
             "= 5",
             "threads = [1000]\ndata = { a = { count = 1000, fill = 3 }, b.count = 1000 }\ncheck.b.same_as = "
             "'a'");
        QCOMPARE(user.text("dataVerdict"), "2 of 5,001 values fail");
        const auto& grid = user.find<DataGrid>();
        QStringList rows;
        for (int click = 0; click < 3; ++click) {
            user.click("nextMismatch");
            rows.push_back(grid.cellsOf(grid.current().value()).join('|'));
        }
        QCOMPARE(rows, (QStringList{"[5].id|188|int32|3|77|3|+74", "[900].at[2]|28824|float32|3|5|3|+2",
                                    "[5].id|188|int32|3|77|3|+74"}));
        QTest::keyClicks(&user.find<QLineEdit>("element"), "7\r");
        QCOMPARE(grid.cellsOf(grid.current().value()).front(), "[7].at[0]");
    }

    void oneNanAndOneUnwrittenValueShowInAMillion() {
        WindowDriver user;
        show(user, "layout(binding = 0) buffer D { float dst[]; };",
             "for (int k = 8 * i; k < 8 * i + 8; ++k) if (k != 300007) dst[k] = k == 700001 ? "
             "sqrt(-float(k)) : k == 5003 ? 90 : 1",
             "threads = [131072]\ndata.dst.count = 1048576");
        QCOMPARE(user.find<DataGrid>().cellsOf(300'007).back(), "unwritten");
        QCOMPARE(user.find<DataGrid>().cellsOf(700'001).back(), "NaN");
        user.click("asPictures");
        auto& picture = user.find<PictureView>("outputPicture");
        EVENTUALLY(!picture.isLookingForFlaws());
        QVERIFY(pixelsOf(picture, Flaw::NotANumber) > 0 && pixelsOf(picture, Flaw::Unwritten) > 0);
        user.find<QSpinBox>("width").setValue(1000);
        QCOMPARE(picture.picture().raster.size, QSize(1000, 1049));

        user.click("asPlot");
        const auto& plot = user.find<DataPlot>();
        EVENTUALLY(plot.yView().contains(90));
        turnWheel(*plot.surface(), plot.pixelOf({900'000, 1}), 10);
        QVERIFY(!plot.yView().contains(90));
    }

    void anImageHasItsLevelsChannelsAndRange() {
        WindowDriver user;
        show(user,
             "layout(binding = 0) uniform sampler2D src; layout(binding = 1, rgba16f) uniform writeonly "
             "image2D dst;",
             "const ivec2 at = ivec2(i, gl_GlobalInvocationID.y); imageStore(dst, at, vec4(at, "
             "texelFetch(src, at / 2, 1).r, 1))",
             "threads = [16, 8]\ndata = { src = { size = [16, 8], levels = 3, format = 'rgba8', fill = 1 }, "
             "dst.size = [16, 8] }");
        auto& output = user.find<PictureView>("outputPicture");
        const QPoint point = output.widgetPointOf({6.5, 3.5}).toPoint();
        QTest::mouseClick(&output, Qt::LeftButton, {}, point);
        QCOMPARE(user.text("readout").replace(QChar::Nbsp, ' '),
                 "(6, 3)   Input 1, 1, 1, 1   Output 6, 3, 1, 1");
        user.find<QComboBox>("channel").setCurrentText("G");
        QTest::keyClicks(&user.find<QLineEdit>("high"), "12");
        QCOMPARE(output.grab().toImage().pixelColor(point), QColor(64, 64, 64));

        QTest::keyClick(&user.find<QComboBox>("dataName"), Qt::Key_Down);
        EVENTUALLY(!user.find<DataViewer>().dataSet().output);
        user.find<QSpinBox>("level").setValue(2);
        QCOMPARE(user.find<PictureView>("inputPicture").picture().raster.size, QSize(4, 2));
    }

    void whatASessionDidNotKeepAsksForARun() {
        WindowDriver user;
        show(user, "layout(binding = 0) buffer D { vec4 dst[]; };",
             "for (int k = 0; k < 64; ++k) dst[64 * i + k] = vec4(i)",
             "threads = [20000]\ndata.dst.count = 1280000");
        std::filesystem::remove_all(dataCacheFolder());
        user.load("scale.toml");
        user.goTo("k.toml");
        EVENTUALLY_EQUALS(user.text("missing"), "Run it again to see this data");
    }

    void theInspectorSetsAFillAndTakesADroppedFile() {
        WindowDriver user;
        user.load("scale.toml");
        QTest::keyClicks(&user.find<QComboBox>("source fill"), "index\r");
        QTest::keyClicks(&user.find<QLineEdit>("target abs"), "0.5\r");
        user.goTo("Data");
        user.start();
        user.waitUntilIdle();
        EVENTUALLY(user.find<DataViewer>().dataSet().output);
        QCOMPARE(user.find<DataGrid>().cellsOf(21).last(2).join(' '), "21 42");
        user.willChooseFile("doubled.npy");
        user.click("saveData");
        EVENTUALLY(QFile::exists(user.path("doubled.npy")));

        user.drop("doubled.npy", &user.findInWindow<QWidget>("source file"));
        EVENTUALLY_EQUALS(user.find<DataGrid>().cellsOf(21).last(2).join(' '), "42 84");
        QVERIFY2(user.page().commandLine().contains("--data source=" + user.path("doubled.npy") +
                                                    " --check target.abs=0.5 --explain"),
                 qPrintable(user.page().commandLine()));
        user.write("photo.png", "");
        user.drop("photo.png");
        QVERIFY(user.problems().contains("scale.toml reads no image"));
    }
};

VKDYNO_TEST(DataPageTest)

#include "data_page_test.moc"
