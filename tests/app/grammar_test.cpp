#include "app/cli/arguments.h"
#include "jobs/catalogue.h"
#include "session/session_reader.h"
#include "support/programs.h"
#include "support/workloads.h"

#include <QRegularExpression>

namespace vkdyno::test {
namespace {

std::string errorInParsing(const QString& line) {
    const QByteArrayList words = line.toUtf8().split(' ');
    std::vector<const char*> pointers;
    std::ranges::transform(words, std::back_inserter(pointers), &QByteArray::constData);
    return errorOf([&] { vkdyno::cli::parseArguments(static_cast<int>(pointers.size()), pointers.data()); });
}

QString firstCapture(const QString& pattern, const std::string& text) {
    return QRegularExpression(pattern).match(QString::fromStdString(text)).captured(1);
}

} // namespace

class GrammarTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyHelpHasAnExampleThatParses() {
        const std::string help = cli({"--help"}, ".").out;
        const QString examplePattern = "\nExample: (.*)\n";
        COMPARE_TEXT(errorInParsing(firstCapture(examplePattern, help)), "no error");
        const QStringList commands = firstCapture("Subcommands:\n((?:  .*\n)+)", help).trimmed().split('\n');
        QVERIFY(commands.size() >= 12);
        for (const QString& line : commands) {
            const QString command = line.trimmed().section(' ', 0, 0);
            const QString shown =
                firstCapture(examplePattern, cli({command.toStdString(), "--help"}, ".").out);
            QCOMPARE(shown.section(' ', 0, 1), "vkdyno-cli " + command);
            COMPARE_TEXT(errorInParsing(shown), "no error");
        }
    }

    void helpListsTheValuesThatTheEngineKnows() {
        for (Strings arguments :
             {Strings{"tune", "buffer", "--strategy"}, Strings{"compare", "buffer", "buffer", "--fail-on"},
              Strings{"transpose", "--shape", "2,3", "--perm", "1,0", "--type"}}) {
            QStringList listed = firstCapture(QString::fromStdString(arguments.back()) + R"( \w+:{(.*)})",
                                              cli({arguments.front(), "--help"}, ".").out)
                                     .split(',');
            arguments.emplace_back("unknown");
            QStringList known =
                firstCapture("(?:Known names:|choose one of) (.*)", cli(arguments, ".").err).split(", ");
            listed.sort();
            known.sort();
            QVERIFY(known.size() > 1);
            QCOMPARE(listed, known);
        }
    }

    void aTableThatTheCommandCannotMakeIsRefusedBeforeTheWork() {
        const Scratch scratch;
        for (const auto& [arguments, message] :
             {std::pair(Strings{"monitor", "buffer", "--seconds", "1", "--table", "trials"},
                        "trials not in {monitor,results,"),
              std::pair(Strings{"probe", "--table", "samples"}, "samples not in {probe,"),
              std::pair(Strings{"run", "buffer", "--table", "explain"}, "requires --explain")}) {
            Strings withSession = arguments;
            withSession.insert(withSession.end(), {"--session", "s.vkdyno"});
            const Finished finished = cli(withSession, scratch.path());
            VERIFY_CONTAINS(finished.err, message);
            QCOMPARE(finished.exitCode, 2);
            QVERIFY(!isFile(scratch.path("s.vkdyno")));
        }
    }

    void everyTableThatACommandRecordsCanBeAskedFor() {
        // The sample session has the other commands' runs.
        const Scratch scratch;
        const Path session = scratch.path("all.vkdyno");
        copySession(sampleSession(), session);
        scratch.write("times.csv", "time_us\n1\n2\n1\n2\n");
        for (Strings arguments : {Strings{"tune", fixture("tuning/shortcut.toml"), "--emit", "winner.h"},
                                  Strings{"merge", session}, Strings{"detect", "times.csv", "--offline"}}) {
            arguments.insert(arguments.end(), {"--session", session});
            const Finished finished = cli(arguments, scratch.path());
            QVERIFY2(finished.exitCode == 0, finished.err.c_str());
        }
        const std::map<std::string, QString> operands{
            {"run", " a --explain"}, {"suite", ""},   {"probe", ""},     {"monitor", " a"},  {"detect", " a"},
            {"tune", " a"},          {"merge", " a"}, {"transpose", ""}, {"compare", " a b"}};
        std::set<std::string> commands;
        for (const RunLog& listed : SessionReader(session).readRuns({tables::run})) {
            const std::string command = RunHeader::of(listed).command;
            commands.insert(command);
            Strings recorded = SessionReader(session).readRun(listed.number()).tableNames();
            std::erase(recorded, tables::run);
            std::erase(recorded, tables::ended);
            for (const std::string& table : recorded) {
                const QString option = " --table " + QString::fromStdString(table);
                COMPARE_TEXT(errorInParsing("vkdyno-cli " + QString::fromStdString(command) +
                                            operands.at(command) + option),
                             "no error");
                COMPARE_TEXT(errorInParsing("vkdyno-cli export a" + option), "no error");
            }
        }
        QCOMPARE(commands.size(), operands.size());
    }
};

VKDYNO_TEST(GrammarTest)

} // namespace vkdyno::test

#include "grammar_test.moc"
