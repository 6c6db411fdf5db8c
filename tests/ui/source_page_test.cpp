#include "ui/views/source/line_diff.h"
#include "ui/views/source/source_panel.h"
#include "ui/views/source/source_view.h"
#include "window_driver.h"

#include <QCheckBox>
#include <QProcess>
#include <QTextBlock>

#include <random>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

class SourcePageTest : public QObject {
    Q_OBJECT

    static SourceView& frontOf(const WindowDriver& user) { return *user.find<SourcePanel>().front(); }

private Q_SLOTS:
    void aCompileErrorLeadsToItsLineAndAMendRunsAtOnce() {
        WindowDriver user;
        const QString good = user.read("scale.comp");
        user.write("scale.comp", QString(good).replace("2.0 * source", "2.0 * misspelt"));
        user.load("scale.toml");
        user.start();
        user.waitUntilIdle();
        user.clickProblem("scale.comp:9: ");
        QVERIFY(frontOf(user).marks().contains(9));
        QVERIFY(frontOf(user).textCursor().block().text().contains("misspelt"));
        QVERIFY(user.workbench().session.runs().empty());
        QVERIFY(!user.problems().contains(" | "));

        user.write("scale.comp", good);
        EVENTUALLY(user.page().run());
        QCOMPARE(user.failure(), "");
        QVERIFY(frontOf(user).marks().empty());
        QCOMPARE(frontOf(user).text(), good);
    }

    void aFindingLeadsToItsLineWhichHasItsFigures() {
        WindowDriver user;
        user.write("scale.comp",
                   user.read("scale.comp").replace("source[i]", "source[i % 64 * 64 + i / 64]"));
        user.load("scale.toml");
        user.start();
        user.waitUntilIdle();
        const QList<QAbstractButton*> buttons = user.page().findChildren<QAbstractButton*>();
        const auto step = std::ranges::find(buttons, "Strided access, line 9", &QAbstractButton::text);
        QVERIFY(step != buttons.end());
        user.click((*step)->objectName());
        QCOMPARE(frontOf(user).textCursor().blockNumber() + 1, 9);
        QVERIFY(frontOf(user).marks()[9].text.contains("256 B apart"));
        const LineFigures figures = frontOf(user).heats()[9];
        QCOMPARE(
            QString::fromStdString(fmt::format("{} {} {}", figures.heat, figures.executions, figures.worst)),
            "1 4.1 k 22% sectors");
    }

    void aModuleWithoutSourceShowsItsCountedInstructions() {
        WindowDriver user;
        const QString shader = user.path("scale.comp");
        QCOMPARE(QProcess::execute("glslc", {shader, "-o", shader + ".spv"}), 0);
        user.write("scale.toml", user.read("scale.toml").replace("scale.comp", "scale.comp.spv"));
        user.load("scale.toml");
        user.start();
        user.waitUntilIdle();
        user.goTo("Source");
        user.find<SourcePanel>().goToLine("Instructions", 1, 0);
        QVERIFY(frontOf(user).text().contains("OpStore"));
        QCOMPARE(QString::fromStdString(frontOf(user).heats()[1].executions), "4.1 k");
    }

    void aNoteLeadsToItsLine() {
        WindowDriver user;
        user.write("shift.comp", "#version 450\nlayout(local_size_x = 8, local_size_y = 8) in;\n"
                                 "layout(binding = 0, r32f) uniform image2D a;\n"
                                 "layout(binding = 1, r32f) uniform image2D b;\nvoid main() {\n"
                                 "    ivec2 at = ivec2(gl_GlobalInvocationID.xy);\n"
                                 "    imageStore(b, at, imageLoad(a, at - 1));\n}\n");
        user.load("shift.comp");
        user.start();
        user.waitUntilIdle();
        user.clickProblem("shift.comp:7: ");
        QCOMPARE(frontOf(user).textCursor().blockNumber() + 1, 7);
    }

    void aRaceLeadsToBothItsLines() {
        WindowDriver user;
        user.write(
            "race.comp",
            "#version 450\nlayout(local_size_x = 64) in;\nlayout(binding = 0) buffer B { float b[]; };\n"
            "shared float s[64];\nvoid main() {\n    s[gl_LocalInvocationID.x] = "
            "b[gl_GlobalInvocationID.x];\n\n"
            "    b[gl_GlobalInvocationID.x] = s[63 - gl_LocalInvocationID.x];\n}\n");
        user.load("race.comp");
        user.workbench().workload.settings().change("N", "256");
        user.start();
        user.waitUntilIdle();
        QCOMPARE(user.text("verdict"), "Unsafe");
        for (const int line : {6, 8}) {
            user.clickProblem(QString("race.comp:%1: Race").arg(line));
            QCOMPARE(frontOf(user).textCursor().blockNumber() + 1, line);
            QVERIFY(frontOf(user).marks().contains(line));
        }
        frontOf(user).moveCursor(QTextCursor::Start);
        QTest::keyClicks(&frontOf(user), "\r");
        QVERIFY(frontOf(user).marks().contains(9) && !frontOf(user).marks().contains(8));
    }

    void anEditOutlastsOtherKernelsAndNeverUndoesAnotherProgramsSaveUnasked() {
        WindowDriver user;
        user.write("other.comp", user.read("scale.comp"));
        user.load("scale.comp");
        user.goTo("Source");
        frontOf(user).moveCursor(QTextCursor::End);
        QTest::keyClicks(&frontOf(user), "// mine");
        user.load("other.comp");
        user.goTo("scale.comp");
        EVENTUALLY(user.find<SourcePanel>().front() && frontOf(user).text().endsWith("// mine"));

        user.write("scale.comp", user.read("scale.comp") + "// theirs");
        user.start();
        QVERIFY2(user.problems().contains("another program has saved"), qPrintable(user.problems()));
        QVERIFY(user.read("scale.comp").endsWith("// theirs") && !user.workbench().jobs.active());
        user.willAnswer(QMessageBox::Cancel);
        QVERIFY(!user.window().close());
        EVENTUALLY_EQUALS(user.find<QAbstractButton>("saveAndRun").text(), "Overwrite and run");
        user.click("saveAndRun");
        QVERIFY(user.read("scale.comp").endsWith("// mine"));
    }

    void aDiffGivesBothTextsBack() {
        std::mt19937 random(1);
        const auto someText = [&] {
            QStringList lines(static_cast<qsizetype>(random() % 9));
            std::ranges::generate(lines, [&] { return QString::number(random() % 4); });
            return lines.join('\n');
        };
        for (int round = 0; round < 500; ++round) {
            const std::array texts{someText(), someText()};
            std::array<QStringList, 2> lines;
            for (const DiffLine& line : diffOf(texts[0], texts[1])) {
                lines[0] += QStringList(line.kind != DiffLine::Kind::Added ? 1 : 0, line.text);
                lines[1] += QStringList(line.kind != DiffLine::Kind::Removed ? 1 : 0, line.text);
            }
            QCOMPARE(lines[0].join('\n'), texts[0]);
            QCOMPARE(lines[1].join('\n'), texts[1]);
        }
        QCOMPARE(
            std::ranges::count(diffOf("a\nb\nc\nd", "x\nb\nc\ny"), DiffLine::Kind::Same, &DiffLine::kind), 2);
    }
};

VKDYNO_TEST(SourcePageTest)

#include "source_page_test.moc"
