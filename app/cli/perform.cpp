#include "app/cli/perform.h"

#include "app/cli/console.h"
#include "app/cli/output_path.h"
#include "commands/commands.h"
#include "commands/monitor/tables.h"
#include "records/run_header.h"
#include "records/trace_tables.h"
#include "report/csv_writer.h"
#include "tracing/launch.h"
#include "workload/problem.h"

#include <algorithm>
#include <csignal>

namespace vkdyno::cli {
namespace {

/// A table has the notes with it, so they are repeated only if they warn and the table is going elsewhere.
void echoNote(const Record& record, const Request& request, Console& console) {
    if (record.table != tables::notes) {
        return;
    }
    const Note note = Note::fromRow(record.row);
    const Path& session = request.output.session;
    const bool isOfSession = !session.empty() && note.text.starts_with(session.string() + ": ");
    // What a search is about to do is worth knowing before it has done it, and a full disk while it can be
    // mended.
    if (request.output.format() != Format::Table || isOfSession ||
        (note.level == Note::Level::Info && request.job.command->name == "tune") ||
        (note.level >= Note::Level::Warning && !console.resultsOnTerminal())) {
        console.message(note.line());
    }
}

/// For the commands that make no run of their own.
Outcome performListing(Request request, Console& console) {
    const Command& command = *request.job.command;
    const Output& output = request.output;
    if (command.product == Command::Product::Text) {
        if (isFile(output.file)) {
            badInput({}, "'{}' exists already; remove it or choose another name", output.file.string());
        }
        request.job.arguments.items.push_back({"output", output.file});
    }
    RunLog log;
    log.declare(command.tables);
    Outcome outcome = execute(request.job, {.onRecord = [&](const Record& record) { log.append(record); }});
    if (log.tableNames().empty()) {
        return outcome;
    }
    if (command.product == Command::Product::SavedRun) {
        declareTables(log);
        writeReport(log, output.table, output.format(), chartsOf, console.results(), console.width());
    } else if (const Table& table = log.table(command.tables.front().name);
               command.product == Command::Product::Table) {
        writeTable(table, output.format(), console.results(), console.width());
    } else {
        console.results()(table.records().at(0).row.text(columns::text));
    }
    console.commit();
    for (const Record& record : log.table(tables::notes).records()) {
        echoNote(record, request, console);
    }
    return outcome;
}

/// What was measured is not lost with the output file: then it goes to standard output.
void printMeasured(const RunLog& run, const Output& output, Console& console) {
    try {
        refuseSourcesAsOutput(run, output.file);
        writeReport(run, output.table, output.format(), chartsOf, console.results(), console.width());
        console.commit();
    } catch (const Error& error) {
        if (output.file.empty()) {
            throw;
        }
        console.dropFile();
        writeReport(run, output.table, output.format(), chartsOf, console.results(), console.width());
        badInput({}, "{}; the results went to standard {}", error.what(),
                 run.table(tables::program).rowCount() > 0 ? "error" : "output");
    }
}

bool launchesProgram(const Job& job) {
    return std::ranges::count(job.arguments.items, Launch::programKey, &Assignments::Item::name) > 0;
}

Outcome performRun(const Request& request, Console& console) {
    const Output& output = request.output;
    const Format format = output.format();
    RunLog run;
    run.declare(request.job.command->tables);
    std::optional<CsvWriter> stream;
    const bool drawsCharts = format == Format::Html;
    const bool summarises = format == Format::Table || format == Format::GoogleBenchmark;
    const bool wantsEverySample =
        drawsCharts || output.table == tables::monitor || (output.table.empty() && !summarises);

    JobChannel channel{.session = output.session, .stop = stopOnInterrupt(), .wantedTable = output.table};
    channel.onProgress = [&](const Progress& progress) { console.progress(progress); };
    channel.onRecord = [&](const Record& record) {
        echoNote(record, request, console);
        if (record.table == tables::events) {
            console.message(fmt::format(
                "{:.2f} s: {}: {}", record.row.number(columns::elapsedS).value_or(0),
                Problem::titleOf(record.row.text(columns::workload), record.row.text(columns::label)),
                record.row.text(columns::text)));
        }
        if ((record.table == tables::telemetry && output.table != tables::telemetry && !drawsCharts) ||
            (record.table == tables::timeline && output.table != tables::timeline &&
             format != Format::TraceEvents)) {
            return;
        }
        // A monitor can run for hours, so its samples are kept only for a format that needs them all at the
        // end.
        if (record.table != tables::monitor || (wantsEverySample && format != Format::Csv)) {
            run.append(record);
        } else if (wantsEverySample) {
            if (!stream) {
                refuseSourcesAsOutput(run, output.file);
                stream.emplace(record.columns(), &run, console.results());
            }
            stream->write(record);
        }
    };
    Outcome outcome = execute(request.job, channel);
    try {
        if (stream) {
            console.commit();
        } else if (run.table(tables::results).rowCount() + run.table(tables::program).rowCount() +
                       run.table(RunHeader::of(run).mainTable).rowCount() >
                   0) {
            printMeasured(run, output, console);
        }
    } catch (const Error& error) {
        if (!outcome.error.empty() && outcome.error != error.what()) {
            console.message("error: " + outcome.error);
        }
        throw;
    }
    for (const Record& ended : run.table(tables::program).records()) {
        const std::optional<double> code = ended.row.number(columns::exitCode);
        outcome.ending = code && outcome.error.empty() ? static_cast<Ending>(*code) : outcome.ending;
    }
    return outcome;
}

Outcome performRequest(Request request) {
    std::FILE* stream = openIfStream(request.output.file);
    if (stream) {
        request.output.file.clear();
    }
    refuseInputsAsOutput(request);
    // A program keeps its standard output to itself, and its standard error free of progress.
    const bool isAlone = !launchesProgram(request.job);
    Console console(request.output.file, stream ? stream : isAlone ? stdout : stderr, isAlone);
    return request.job.command->product == Command::Product::Run ? performRun(request, console)
                                                                 : performListing(request, console);
}

} // namespace

int perform(int argc, const char* const* argv) {
    // Past the limit on a file's size, a write then fails as it does on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    Outcome outcome;
    try {
        const std::variant<Request, int> parsed = parseArguments(argc, argv);
        if (const int* exitCode = std::get_if<int>(&parsed)) {
            if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
                badInput({}, "cannot write to standard output");
            }
            return *exitCode;
        }
        outcome = performRequest(std::get<Request>(parsed));
    } catch (...) {
        outcome = outcomeOfException();
    }
    if (!outcome.error.empty()) {
        Console({}).message("error: " + outcome.error);
    }
    return static_cast<int>(outcome.ending);
}

} // namespace vkdyno::cli
