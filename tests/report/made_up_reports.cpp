#include "report/made_up_reports.h"

#include "jobs/export.h"

#include <QXmlStreamReader>

#include <numeric>

namespace vkdyno::test {
namespace {

Record madeUpComparisonRow(const char* workload, const char* verdict, std::optional<double> ratio) {
    const auto figure = [&](double factor, const char* unit) {
        return ratio ? Figure::measured(*ratio * factor, unit) : Figure::unavailable(unit);
    };
    return {"comparisons",
            {{{"workload", workload},
              {"case", ""},
              {"verdict", verdict},
              {"ratio", figure(1, "x")},
              {"low", figure(0.99, "x")},
              {"high", figure(1.01, "x")},
              {"a_us", figure(100 / ratio.value_or(1), "us")},
              {"b_us", figure(100, "us")},
              {"status", ratio ? "verified" : "wrong"},
              {"outputs", ratio ? "same" : "differ"},
              {"measurements", std::int64_t{2}},
              {"warnings", ""},
              {"reason", ratio ? "" : "dst[3] differs"}}}};
}

} // namespace

RunLog emptyRun(const std::string& command, const std::string& mainTable) {
    RunLog run;
    run.append(RunHeader{command, "demo", "2026-01-02T03:04:05Z", mainTable, "Card", "Driver 1"}.toRecord());
    run.append({tables::options, {{{"set", "W=8\nH=4"}, {"tuned", ""}, {"threshold", 2.0}}}});
    run.append(Note{Note::Level::Warning, "", "mind the clock"}.toRecord());
    return run;
}

RunLog madeUpComparison() {
    RunLog run = emptyRun("compare", "comparisons");
    run.append(madeUpComparisonRow("blur", "slower", 1.25));
    run.append(madeUpComparisonRow("copy", "same", 1));
    run.append(madeUpComparisonRow("scan", "", std::nullopt));
    const auto addRound = [&](const char* side, std::int64_t measurement, std::int64_t attempt,
                              double timeUs) {
        run.append({tables::samples,
                    {{{"workload", "blur"},
                      {"case", ""},
                      {"side", side},
                      {"measurement", measurement},
                      {"attempt", attempt}}},
                    {{"time_us", {timeUs, timeUs + 1}, "us"}},
                    1});
    };
    for (const auto& [side, timeUs] : {std::pair("a", 100.0), {"b", 125.0}}) {
        addRound(side, 1, 1, 9000);
        addRound(side, 1, 2, timeUs);
        addRound(side, 2, 1, timeUs + 2);
    }
    return run;
}

RunLog madeUpLongMonitor(std::size_t samples) {
    RunLog run = emptyRun("monitor", tables::monitor);
    Numbers indices(samples);
    std::iota(indices.begin(), indices.end(), 0);
    Numbers times(samples, 100);
    times[samples / 3] = 900;
    run.append({tables::monitor,
                {{{"workload", "blur"}, {"case", ""}}},
                {{"index", indices}, {"time_us", times, "us"}},
                1});
    return run;
}

std::string exported(const RunLog& run, Format format, const std::string& table) {
    std::string text;
    exportRun(run, table, format, [&](std::string_view part) { text += part; });
    return text;
}

std::string faultOfPage(const std::string& page) {
    const QStringList tags = QString("html head meta title style body h1 h2 h3 p ul li dl dt dd div figure "
                                     "figcaption table tr th td details summary pre svg g path rect circle "
                                     "polyline text")
                                 .split(' ');
    const QStringList attributes =
        QString("lang charset name content http-equiv class viewBox role aria-label "
                "transform d x y width height cx cy r points text-anchor")
            .split(' ');
    QXmlStreamReader xml(QByteArray::fromStdString(page));
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement) {
            continue;
        }
        if (!tags.contains(xml.name())) {
            return "the element " + xml.name().toString().toStdString();
        }
        for (const QXmlStreamAttribute& attribute : xml.attributes()) {
            const bool isGeometry = attribute.name() != u"aria-label" && xml.name() != u"meta";
            if (!attributes.contains(attribute.name()) ||
                (isGeometry && (attribute.value().contains(u"nan") || attribute.value().contains(u"inf")))) {
                return "the attribute " + attribute.name().toString().toStdString();
            }
        }
        if (xml.name() == u"style") {
            if (const QString css = xml.readElementText(); css.contains("url(") || css.contains("@import")) {
                return "the style sheet";
            }
        }
    }
    return xml.hasError() ? fmt::format("line {}: {}", xml.lineNumber(), xml.errorString().toStdString())
                          : "";
}

Strings textsOfElements(const std::string& page, const QString& name) {
    Strings texts;
    QXmlStreamReader xml(QByteArray::fromStdString(page));
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == name) {
            texts.push_back(xml.readElementText(QXmlStreamReader::SkipChildElements).toStdString());
        }
    }
    return texts;
}

} // namespace vkdyno::test
