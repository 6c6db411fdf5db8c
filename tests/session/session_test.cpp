#include "session/session_reader.h"
#include "session/session_writer.h"
#include "support/workloads.h"

namespace vkdyno::test {
namespace {

Record everyKindOfCell() {
    return {"results",
            {{{"text", "'); DROP TABLE records; -- \"ü\"\n"},
              {"whole", std::int64_t{INT64_MAX}},
              {"real", 2.0},
              {"none", Cell()},
              {"measured", Figure::measured(0.1, "us")},
              {"modelled", Figure::modelled(1e-300, "GB/s")},
              {"unknown", Figure::unavailable("")}}}};
}

void appendRun(const Path& file, const std::vector<Record>& records) {
    SessionWriter writer(file);
    for (const Record& record : records) {
        writer.append(record);
    }
    writer.finish();
}

} // namespace

class SessionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void recordsComeBackAsTheyWent() {
        const Scratch scratch;
        appendRun(scratch.path("s.vkdyno"), {everyKindOfCell()});
        appendRun(scratch.path("s.vkdyno"),
                  {{"samples", {}, {{"index", {0, 1}}, {"time_us", {0.3, NAN}, "us", Origin::Modelled}}, 7}});
        const SessionReader reader(scratch.path("s.vkdyno"));
        QVERIFY(reader.readRun(1).table("results").records().at(0).row == everyKindOfCell().row);
        const RunLog last = reader.readRun({});
        QCOMPARE(last.number(), 2);
        QVERIFY(last.table("samples").cell(0, "time_us") == Cell(Figure::modelled(0.3, "us")));
        QVERIFY(last.table("samples").cell(1, "time_us") == Cell(Figure::unavailable("us")));
        QVERIFY(last.table("samples").cell(1, "round") == Cell(std::int64_t{7}));
        VERIFY_CONTAINS(errorOf([&] { reader.readRun(3); }), "no run 3; it has 1, 2");
    }

    void aReaderFollowsAWriter() {
        const Scratch scratch;
        SessionWriter writer(scratch.path("s.vkdyno"));
        SessionReader reader(scratch.path("s.vkdyno"));
        std::size_t seen = 0;
        const auto seenByNow = [&] { return seen += reader.readNew().size(); };
        for (const std::size_t total : {1, 4501}) {
            for (std::size_t index = seen; index < total; ++index) {
                writer.append(everyKindOfCell());
            }
            EVENTUALLY(seenByNow() == total);
        }
    }

    void aCopyIsWhole() {
        const Scratch scratch;
        appendRun(scratch.path("s.vkdyno"), {everyKindOfCell()});
        copySession(scratch.path("s.vkdyno"), scratch.write("it's a copy.vkdyno", "old"));
        appendRun(scratch.path("it's a copy.vkdyno"), {everyKindOfCell()});
        QCOMPARE(SessionReader(scratch.path("it's a copy.vkdyno")).readNew().back().run, 2);
    }

    void aMissingFileIsNotMadeByReading() {
        const Scratch scratch;
        VERIFY_CONTAINS(errorOf([&] { SessionReader(scratch.path("absent")).readNew(); }), "no such file");
        QVERIFY(!isFile(scratch.path("absent")));
    }

    void aFileThatWasOnlyJustMadeHasNoRunsYet() {
        const Scratch scratch;
        const Path file = scratch.write("100% new?#.vkdyno", "");
        QVERIFY(SessionReader(file).readRuns({tables::run}).empty());
        VERIFY_CONTAINS(errorOf([&] { SessionReader(file).readRun({}); }), "has no runs");
        appendRun(file, {everyKindOfCell()});
        QCOMPARE(SessionReader(file).readNew().size(), 1U);
    }

    /// The counts are those of the sqlite3 program, and what the migration adds: each run's end, and the
    /// search's four parameters.
    void theSessionOfFormatOneOpensWholeAndTakesAnotherRun() {
        const Scratch scratch;
        const Path file =
            scratch.write("old.vkdyno", contentsOf(VKDYNO_SOURCE_DIR "/tests/sessions/format1.vkdyno"));
        appendRun(file, {everyKindOfCell()});
        Numbers recordsOfRun(5);
        std::size_t values = 0;
        for (const Record& record : SessionReader(file).readNew()) {
            ++recordsOfRun.at(record.run - 1);
            values += record.series.size() * record.rowCount();
        }
        COMPARE_NUMBERS(recordsOfRun, 42, 195, 325, 2468, 1);
        QCOMPARE(values, 33'396U);
    }

    void theSampleSessionOfFormatOneOpens() {
        const SessionReader reader(VKDYNO_SOURCE_DIR "/tests/sessions/format1.vkdyno");
        const RunLog tuning = reader.readRun({});
        COMPARE_TEXT(RunHeader::of(tuning).device, "NVIDIA H100 80GB HBM3");
        QCOMPARE(tuning.table(tables::trials).rowCount(), 336U);
        QVERIFY(reader.readRun(1).table(tables::results).records().at(0).row.number("gb_per_s") > 2950);
    }
};

VKDYNO_TEST(SessionTest)

} // namespace vkdyno::test

#include "session_test.moc"
