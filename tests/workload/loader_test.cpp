#include "support/workloads.h"
#include "workload/loader.h"
#include "workload/problem.h"

#include <QDir>
#include <rapidcheck.h>

namespace vkdyno::test {
namespace {

std::vector<Problem> problemsIn(const std::string& text, const Path& file) {
    return problemsOf(std::make_shared<Workload>(parseWorkload(text, file)), {});
}

/// The same table, in one of the ways that TOML has.
std::string spelledAnyhow(const std::string& table, const Strings& entries) {
    switch (*rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 3))) {
    case 0:
        return fmt::format("{} = {{ {} }}\n", table, fmt::join(entries, ", "));
    case 1:
        return fmt::format("{0}.{1}\n", table, fmt::join(entries, "\n" + table + "."));
    default:
        return fmt::format("[ \"{}\" ] # note\n\t{}\n", table, fmt::join(entries, "\n\n\t"));
    }
}

/// As a slip of the hand would: a line lost or doubled, a value of another type, a letter changed.
void spoil(QStringList& lines) {
    const auto below = [](qsizetype count) {
        return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<qsizetype>(0, count));
    };
    const QStringList values{"0",    "-1", "1e400", "nan",      "''",         "'N +'",     "[]",
                             "[[]]", "{}", "true",  "[1, 'a']", "{ a = [] }", "1979-05-27"};
    const qsizetype index = below(lines.size());
    QString& line = lines[index];
    switch (below(4)) {
    case 0:
        line.clear();
        break;
    case 1:
        line = lines[below(lines.size())];
        break;
    case 2:
        line = line.section('=', 0, static_cast<int>(below(2))) + "= " + values[below(values.size())];
        line += line.count('{') > line.count('}') ? "}" : "";
        break;
    default:
        line.replace(below(line.size() + 1), 1, QChar(static_cast<char16_t>(below(0x100))));
    }
}

} // namespace

class LoaderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sizesMultiplyAndDeriveInAnyOrderAndSpelling() {
        QVERIFY(rc::check([] {
            const auto list = rc::gen::resize(4, rc::gen::nonEmpty(rc::gen::unique<std::vector<int>>(
                                                     rc::gen::resize(100, rc::gen::inRange(1, 99)))));
            const std::vector<int> widths = *list;
            const std::vector<int> heights = *list;
            Strings entries{fmt::format("W = [{}]", fmt::join(widths, ", ")),
                            fmt::format("H = [{}]", fmt::join(heights, ","))};
            for (const char* derived : {"AREA = 'W * H'", "MORE = \"AREA + 1\""}) {
                entries.insert(
                    entries.begin() + *rc::gen::inRange<std::ptrdiff_t>(0, std::ssize(entries) + 1), derived);
            }
            Numbers expected;
            for (const int width : widths) {
                for (const int height : heights) {
                    expected.push_back(width * height + 1);
                }
            }
            Numbers got;
            for (const Problem& problem : problemsIn(
                     "shader = 's.comp'\ngroups = [1]\n" + spelledAnyhow("sizes", entries), "w.toml")) {
                got.push_back(problem.variables.at("MORE"));
            }
            RC_ASSERT(got == expected);
        }));
    }

    void aSpoiledFileLoadsOrIsRefusedByName() {
        int refused = 0;
        int tried = 0;
        for (const char* folder :
             {"resources/examples", "tests/workloads/loops", "tests/workloads/resources"}) {
            for (const QFileInfo& file :
                 QDir(VKDYNO_SOURCE_DIR "/" + QString(folder)).entryInfoList({"*.toml"})) {
                const Path path = file.filesystemFilePath();
                const QStringList whole = QString::fromStdString(contentsOf(path)).split('\n');
                QVERIFY(rc::check([&] {
                    QStringList lines = whole;
                    spoil(lines);
                    const std::string error =
                        errorOf([&] { problemsIn(lines.join('\n').toStdString(), path); });
                    RC_ASSERT(error == "no error" || error.starts_with(path.parent_path().string()));
                    refused += error == "no error" ? 0 : 1;
                    ++tried;
                }));
            }
        }
        QVERIFY(refused > tried / 10 && refused < tried);
    }
};

VKDYNO_TEST(LoaderTest)

} // namespace vkdyno::test

#include "loader_test.moc"
