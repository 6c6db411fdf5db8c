#include "jobs/catalogue.h"
#include "support/workloads.h"

namespace vkdyno::test {

class StarterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatInitPrintsRunsAsItStands_data() {
        QTest::addColumn<QString>("shader");
        for (const std::string& shader :
             {example("copy.comp"), example("nbody.comp"), example("blur_plain.comp"),
              example("prefix_sum_scan.comp"), fixture("resources/values.comp"),
              fixture("resources/samplers.comp"), fixture("resources/aliases.comp"),
              fixture("resources/addresses.comp"), fixture("resources/texel_buffers.comp"),
              fixture("resources/descriptor_arrays.comp"), fixture("sources/opengl.comp"),
              fixture("sources/godot.glsl"), fixture("sources/registers.hlsl"),
              fixture("tuning/twin_constants.comp")}) {
            QTest::newRow(Path(shader).filename().c_str()) << QString::fromStdString(shader);
        }
    }

    void whatInitPrintsRunsAsItStands() {
        QFETCH(QString, shader);
        const Scratch scratch;
        const std::string workload =
            scratch.write("w.toml", starterWorkload({{shader.toStdString()}}, scratch.path("w.toml")));
        COMPARE_TEXT(runJob(RunOptions{{}, {{workload}}}).status(), "unchecked");
    }

    void aBareShaderSaysWhatWasAssumed() {
        const Ran ran = run(fixture("sources/opengl.comp"), {"N=8"});
        VERIFY_CONTAINS(ran.notes(), "assumed given = 1;");
        QCOMPARE(ran.numbers("results").size(), 8U);
        const Ran copy = run(example("copy.comp"));
        VERIFY_CONTAINS(copy.notes(), "assumed N = 1048576, count = N;");
        QVERIFY(copy.contents("src") == copy.contents("dst"));
    }

    void aBareShaderTakesMacrosIncludeFoldersAndFiles() {
        const Scratch scratch;
        const Ran ran = runJob(RunOptions{
            {},
            {{fixture("sources/includes.comp")}, {"FACTOR=2", "N=4"}, {}, false, {fixture("sources/shared")}},
            scratch.path()});
        COMPARE_TEXT(ran.status(), "unchecked");
        const std::string file =
            scratch.write("in.npy", npyFile<float>("'<f4'", "(2, 4)", {1, 2, 3, 4, 5, 6, 7, 8}));
        COMPARE_NUMBERS(run(example("copy.comp"), {}, {"src=" + file}).numbers("dst"), 1, 2, 3, 4, 5, 6, 7,
                        8);
    }

    void aBareShaderIsTuned() {
        const Ran ran = runJob(TuneOptions{{}, {{example("copy.comp")}, {"N=5000"}}, 3, "exhaustive"});
        COMPARE_LIST(ran.column(tables::trials, "local_size"), "256", "32", "64");
        COMPARE_LIST(ran.column(tables::trials, "status"), "verified", "verified", "verified");
    }

    void inspectionListsSettingsAndFilesEvenOfABrokenShader() {
        const Inspection good = inspect(example("nbody.toml"));
        COMPARE_TEXT(good.settings.at(1).text, "64, 32, 128, 256, 512");
        QCOMPARE(good.sources.size(), 5U);
        const Inspection broken = inspect(fixture("sources/includes.comp"));
        QCOMPARE(broken.outcome.where.line, 4);
        QCOMPARE(broken.sources.size(), 2U);
    }
};

VKDYNO_TEST(StarterTest)

} // namespace vkdyno::test

#include "starter_test.moc"
