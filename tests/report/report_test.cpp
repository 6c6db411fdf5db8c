#include "report/report.h"
#include "support/workloads.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace vkdyno::test {
namespace {

std::string reportAs(Format format, bool software = false) {
    RunLog log;
    log.append(RunHeader{"run", "demo", "", tables::results, "Card", "Driver 1", software}.toRecord());
    log.append(Note{Note::Level::Warning, "", "mind <this>"}.toRecord());
    log.append({tables::results,
                {{{"workload", "=1+1"},
                  {"median_us", Figure::measured(-1234.5, "us")},
                  {"gb_per_s", Figure::modelled(0.5, "GB/s")}}}});
    log.append(
        {tables::results,
         {{{"workload", "a,\"b\"|c"}, {"N", std::int64_t{4}}, {"median_us", Figure::unavailable("us")}}}});
    std::string text;
    writeReport(log, tables::results, format, [&](std::string_view part) { text += part; });
    return text;
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void csvKeepsTextAsTextAndUnknownsEmpty() {
        COMPARE_TEXT(reportAs(Format::Csv), "workload,N,median_us,gb_per_s,modelled,device_note\n'=1+1,,-"
                                            "1234.5,0.5,gb_per_s,\n\"a,\"\"b\"\"|c\",4,,,,\n");
        VERIFY_CONTAINS(reportAs(Format::Csv, true), ",software device: these timings are not a GPU's\n");
    }

    void jsonHasNumbersNullsAndTheRun() {
        const QJsonDocument json = QJsonDocument::fromJson(QByteArray::fromStdString(reportAs(Format::Json)));
        QCOMPARE(json["run"]["device"].toString(), "Card");
        QCOMPARE(json["notes"][0]["text"].toString(), "mind <this>");
        QCOMPARE(json["rows"][0]["median_us"].toDouble(), -1234.5);
        QCOMPARE(json["rows"][0]["modelled"][0].toString(), "gb_per_s");
        QVERIFY(json["rows"][1]["median_us"].isNull());
    }

    void textMarksWhatIsModelled() {
        VERIFY_CONTAINS(reportAs(Format::Table), "~0.5000");
        VERIFY_CONTAINS(reportAs(Format::Table), "warning: mind <this>");
    }

    void markdownEscapesUsersText() {
        VERIFY_CONTAINS(reportAs(Format::Markdown), R"(| a,"b"\|c |)");
        VERIFY_CONTAINS(reportAs(Format::Markdown), R"(- warning: mind \<this\>)");
    }

    void aUsersColumnNeverHidesOneOfOurs() {
        Row row{{{"case", ""}, {"samples", std::int64_t{9}}}};
        row.insertUserFields("case", {{{"samples", std::int64_t{1}}}});
        QCOMPARE(row.number("samples"), 9.0);
        QCOMPARE(row.number("samples_"), 1.0);
    }
};

VKDYNO_TEST(ReportTest)

} // namespace vkdyno::test

#include "report_test.moc"
