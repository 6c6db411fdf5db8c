#include "support/programs.h"

namespace vkdyno::test {
namespace {

struct CsvCommand {
    Strings arguments;
    /// Those that vkdyno names, so that their case does not matter.
    QString header;
    QString rows;
};

std::vector<CsvCommand> csvCommands() {
    return {{{"detect", "in.csv", "--offline"},
             "series,time_us",
             QString("blur,1.5\n").repeated(40) + QString("blur,4.25\n").repeated(40)},
            {{"tune", "--replay", "in.csv", "--strategy", "exhaustive"}, "TILE,time_ms", "8,1.5\n16,0.25\n"},
            {{"transpose", "--cases", "in.csv", "--plan-only", "--budget", "2"},
             "shape,perm",
             "30 20,1 0\n4 5 9,1 0 2\n"}};
}

} // namespace

class UsersCsvTest : public QObject {
    Q_OBJECT

    Finished with(CsvCommand command, const QString& text, const Strings& environment = {}) const {
        scratch_.write("in.csv", text.toStdString());
        command.arguments.insert(command.arguments.end(), {"--format", "csv"});
        return cli(command.arguments, scratch_.path(), environment);
    }

    Scratch scratch_;

private Q_SLOTS:
    void readsTheSameHoweverItWasSavedAndInAnyLocale() {
        for (const CsvCommand& command : csvCommands()) {
            const QString clean = command.header + "\n" + command.rows;
            const Finished expected = with(command, clean);
            QCOMPARE(expected.exitCode, 0);
            QVERIFY(std::ranges::count(expected.out, '\n') > 1);
            const QString shouted = command.header.toUpper() + "\n" + command.rows;
            for (const QString& text :
                 {QString(clean).replace("\n", "\r\n"), QChar(QChar::ByteOrderMark) + clean,
                  "\n" + QString(clean).replace("\n", "\n\n,\n"), " " + QString(clean).replace(",", " ,\t"),
                  shouted, clean.trimmed(), "sep=,\r\n" + clean, "sep=|\n" + QString(clean).replace(",", "|"),
                  QChar(QChar::ByteOrderMark) + ("\"sep=;\"\n" + QString(clean).replace(",", ";"))}) {
                COMPARE_TEXT(with(command, text).out, expected.out);
            }
            for (const char* locale : {"LC_ALL=de_DE.UTF-8", "LC_ALL=tr_TR.UTF-8"}) {
                COMPARE_TEXT(
                    finish(*startProgram("locale", {"decimal_point"}, scratch_.path(), {locale})).out, ",\n");
                COMPARE_TEXT(with(command, shouted, {locale}).out, expected.out);
            }
        }
    }

    void whatIsAmbiguousIsRefusedWithItsCause() {
        for (const CsvCommand& command : csvCommands()) {
            const QString last = command.header.section(',', -1);
            for (const auto& [text, message] : std::vector<std::pair<QString, std::string>>{
                     {command.header + "\n8,1,5\n", "in.csv:2: this row has 3 cells"},
                     {command.header + "," + last + "\n8,1,5\n", "in.csv:1: two columns are named"},
                     {command.header + "\n\"8,1\n", "in.csv:2: a quote is misplaced or not closed"},
                     {command.header + "\n", "it has no rows"}}) {
                const Finished finished = with(command, text);
                QCOMPARE(finished.exitCode, 2);
                VERIFY_CONTAINS(finished.err, message);
            }
        }
    }

    void aWorkloadsNumbersDoNotDependOnTheLocale() {
        scratch_.write("s.comp", "#version 450\nlayout(binding = 0) buffer Out { float dst[]; };\n"
                                 "layout(push_constant) uniform In { float a, b, c; };\n"
                                 "void main() { dst[0] += a + b + c + 0.0625 + D; }");
        scratch_.write("w.toml", "shader = 's.comp'\ngroups = [1]\ndata.dst = { count = 1, fill = 2.5 }\n"
                                 "values = { a = 1.5, b = '0.5 * 0.5', c = 0 }\ncompile.defines.D = 0.125\n"
                                 "check.dst.file = 'sum.npy'");
        scratch_.write("sum.npy", npyFile<float>("'<f4'", "(1,)", {5.1875}));
        VERIFY_CONTAINS(cli({"run", "w.toml", "--set", "c=0.75", "--format", "csv"}, scratch_.path(),
                            {"LC_ALL=de_DE.UTF-8"})
                            .out,
                        ",verified,");
    }
};

VKDYNO_TEST(UsersCsvTest)

} // namespace vkdyno::test

#include "users_csv_test.moc"
