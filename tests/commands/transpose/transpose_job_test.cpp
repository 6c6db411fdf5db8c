#include "check/checker.h"
#include "check/hazards/hazard_search.h"
#include "commands/transpose/tables.h"
#include "data/npy.h"
#include "support/programs.h"
#include "support/workloads.h"

namespace vkdyno::test {

class TransposeJobTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void timesTheCandidatesBesideACopy() {
        const Scratch folder;
        const Ran ran = runJob(
            TransposeOptions{.shape = "3,40,50", .perm = "2,0,1", .budget = 3, .saveFolder = folder.path()});
        COMPARE_TEXT(ran.status(), "verified");
        COMPARE_LIST(ran.column(tables::candidates, "status"), "verified", "verified", "verified");
        const Row result = ran.result();
        COMPARE_TEXT(result.text("fused_shape"), "120 50");
        const auto winner = static_cast<std::size_t>(result.number("candidate").value()) - 1;
        COMPARE_TEXT(ran.column(tables::candidates, "winner").at(winner), "1");
        const double timeUs = result.number("median_us").value();
        QCOMPARE(result.number("of_copy").value(), result.number("copy_us").value() / timeUs);
        QCOMPARE(result.number("gb_per_s").value(), 2 * 4 * 6000 / timeUs / 1000);
        QVERIFY(result.number("first_of_winner").value() <= 1);
        QVERIFY(std::get<Figure>(*result.find("predicted_us")).origin == Origin::Modelled);

        const Array input = decodeNpy(contentsOf(folder.path("src.npy")), {}, "").array();
        const Array output = decodeNpy(contentsOf(folder.path("dst.npy")), {}, "").array();
        QVERIFY((input.shape == Shape{3, 40, 50} && output.shape == Shape{50, 3, 40}));
        QVERIFY(input.at(1) != input.at(2) &&
                output.at((7 * 3 + 2) * 40 + 9) == input.at((2 * 40 + 9) * 50 + 7));
    }

    void runsOnlyWhatItIsAskedTo() {
        TransposeOptions options{.shape = "90,70", .perm = "1,0", .budget = 2, .planOnly = true};
        const Ran planned = runJob(options);
        QCOMPARE(planned.outcome.ending, Ending::Fine);
        COMPARE_TEXT(RunHeader::of(planned.log).mainTable, tables::candidates);
        COMPARE_LIST(planned.column(tables::candidates, "status"), "skipped", "skipped");
        COMPARE_LIST(planned.column(tables::candidates, "median_us"), "", "");
        options.modelOnly = std::exchange(options.planOnly, false);
        const Ran trusted = runJob(options);
        COMPARE_LIST(trusted.column(tables::candidates, "status"), "verified", "skipped");
        COMPARE_LIST(trusted.column(tables::results, "first_of_winner"), "");
    }

    void emitsAWorkloadThatRunsAlone() {
        const Scratch scratch;
        const gpu::Device device(chooseDevice({}).index);
        StoragePool pool(device);
        for (const char* type : {"u8", "f16", "i32", "f64", "c128"}) {
            const Path folder = scratch.path(type);
            runJob(TransposeOptions{
                .shape = "7,33,5", .perm = "2,1,0", .type = type, .modelOnly = true, .emitFolder = folder});
            const Plan plan = startingPlan({{folder / "transpose.toml"}}, device.profile());
            const HazardReport hazards = findHazards(plan, pool);
            COMPARE_TEXT(
                toString(hazards.appliedTo(Checker(plan, device).check(*makeRunnable(plan, pool))).status),
                "verified");
            QCOMPARE(
                finish(*startProgram("glslc", {"--target-env=vulkan1.2", "transpose.comp"}, folder)).exitCode,
                0);
        }
        const Ran ran = run(scratch.path("c128/transpose.toml"));
        COMPARE_TEXT(ran.status(), "verified");
        const Numbers input = ran.numbers("src");
        const std::size_t parts = input.size() / 1155;
        QCOMPARE(ran.numbers("dst").at(((4 * 33 + 20) * 7 + 3) * parts),
                 input.at(((3 * 33 + 20) * 5 + 4) * parts));
    }

    void goesOnPastACaseThatIsTooLarge() {
        const Scratch folder;
        const std::string cases = folder.write(
            "cases.csv",
            "\xef\xbb\xbf Shape ,PERM,type\r\n\"6, 5\",1 0,u8\r\n\r\n900000 900000,1 0,\r\n4 5 9,1 0 2,\r\n");
        const Ran ran =
            runJob(TransposeOptions{.cases = cases, .modelOnly = true, .emitFolder = folder.path("out")});
        QCOMPARE(ran.outcome.ending, Ending::BadInput);
        COMPARE_LIST(ran.column(tables::results, "status"), "verified", "failed", "verified");
        COMPARE_LIST(ran.column(tables::results, "type"), "u8", "f32", "f32");
        VERIFY_CONTAINS(ran.notes(), "cases.csv:4: the tensor (900000, 900000) is too large");
        QVERIFY(isFile(folder.path("out/case-3/transpose.comp")));
    }

    void refusesABadRowBeforeRunningAny() {
        const Scratch folder;
        const Ran ran =
            runJob(TransposeOptions{.cases = folder.write("cases.csv", "shape,perm\n4 4,1 0\n4 4,1 1\n")});
        VERIFY_CONTAINS(ran.outcome.error, "cases.csv:3: the permutation '1 1' names axis 1 twice");
        QVERIFY(ran.log.tableNames().empty());
    }

    void theCommandLineAndItsExportAgree() {
        const Scratch folder;
        const Finished ran = cli({"transpose", "--shape", "12,10", "--perm", "1,0", "--model-only",
                                  "--format", "csv", "--session", "t.vkdyno"},
                                 folder.path());
        QCOMPARE(ran.exitCode, 0);
        VERIFY_CONTAINS(ran.out,
                        "shape,perm,type,status,case,predicted_us,median_us,low_us,high_us,gb_per_s,of_copy");
        COMPARE_TEXT(cli({"export", "t.vkdyno", "--format", "csv"}, folder.path()).out, ran.out);
        QCOMPARE(cli({"transpose", "--shape", "12,10"}, folder.path()).exitCode, 2);
        QCOMPARE(cli({"transpose", "--shape", "99999,99999", "--perm", "1,0"}, folder.path()).exitCode, 2);
    }
};

VKDYNO_TEST(TransposeJobTest)

} // namespace vkdyno::test

#include "transpose_job_test.moc"
