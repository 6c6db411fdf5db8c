#include "app/cli/perform.h"

#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "jobs/catalogue.h"
#include "jobs/export.h"
#include "monitor/tables.h"
#include "report/csv_writer.h"
#include "session/session_reader.h"
#include "workload/problem.h"

#include <algorithm>

namespace vkdyno::cli {
namespace {

/// A table has the notes with it, so they are repeated only if they warn and the table is going elsewhere.
void echoNote(const Record& record, const Request& request, Console& console, bool beforeSearch = false) {
    if (record.table != tables::notes) {
        return;
    }
    const Note note = Note::fromRow(record.row);
    // What a search is about to do is worth knowing before it has done it.
    if (request.format != Format::Table || (note.level == Note::Level::Info && beforeSearch) ||
        (note.level >= Note::Level::Warning && !console.resultsOnTerminal())) {
        console.message(note.line());
    }
}

Outcome performCommand(const ListDevices& command, const Request& request, Console& console) {
    const std::vector<DeviceProfile> devices = listDevices();
    Table table;
    for (const DeviceProfile& device : devices) {
        table.append({"",
                      {{{"index", std::int64_t{device.index}},
                        {"name", device.name},
                        {"type", device.type},
                        {"driver", device.driver},
                        {"vulkan", device.vulkanVersion},
                        {"memory_mib", static_cast<std::int64_t>(device.memoryBytes >> 20)},
                        {"unusable", device.unusable}}}});
    }
    writeTable(table, request.format, console.results());
    console.commit();
    if (command.requireGpu && std::ranges::all_of(devices, &DeviceProfile::isSoftware)) {
        return {Ending::NoDevice, "there are only software devices; install your GPU's Vulkan driver"};
    }
    return {};
}

Outcome performCommand(const Init& command, const Request& request, Console& console) {
    if (isFile(request.output)) {
        badInput({}, "'{}' exists already; remove it or choose another name", request.output.string());
    }
    console.results()(starterWorkload(command.choice, request.output));
    console.commit();
    return {};
}

Outcome performCommand(const Export& command, const Request& request, Console& console) {
    const RunLog run = SessionReader(request.session).readRun(command.run);
    exportRun(run, request.table, request.format, console.results());
    console.commit();
    for (const Record& record : run.table(tables::notes).records()) {
        echoNote(record, request, console);
    }
    return {};
}

Outcome performCommand(const JobOptions& options, const Request& request, Console& console) {
    RunLog run;
    std::optional<CsvWriter> stream;
    const bool drawsCharts = request.format == Format::Html;
    const bool summarises = request.format == Format::Table || request.format == Format::GoogleBenchmark;
    const bool wantsEverySample =
        drawsCharts || request.table == tables::monitor || (request.table.empty() && !summarises);
    JobChannel channel{request.session, stopOnInterrupt()};
    channel.onProgress = [&](const Progress& progress) { console.progress(progress); };
    channel.onRecord = [&](const Record& record) {
        echoNote(record, request, console, std::holds_alternative<TuneOptions>(options));
        if (record.table == tables::events) {
            console.message(
                fmt::format("{:.2f} s: {}: {}", record.row.number("elapsed_s").value_or(0),
                            Problem::titleOf(record.row.text("workload"), record.row.text("case")),
                            record.row.text("text")));
        }
        if (record.table == tables::telemetry && request.table != tables::telemetry && !drawsCharts) {
            return;
        }
        // A monitor can run for hours, so its samples are kept only for a format that needs them all at the
        // end.
        if (record.table != tables::monitor || (wantsEverySample && request.format != Format::Csv)) {
            run.append(record);
        } else if (wantsEverySample) {
            (stream ? *stream : stream.emplace(record.columns(), &run, console.results())).write(record);
        }
    };
    Outcome outcome = execute(options, channel);
    const bool hasRows =
        run.table(RunHeader::of(run).mainTable).rowCount() + run.table(tables::results).rowCount() > 0;
    if (!stream && hasRows) {
        exportRun(run, request.table, request.format, console.results());
    }
    if (stream || hasRows) {
        console.commit();
    }
    return outcome;
}

Outcome performRequest(const Request& request) {
    if (!request.output.empty() && !request.session.empty() &&
        std::filesystem::weakly_canonical(std::filesystem::absolute(request.output)) ==
            std::filesystem::weakly_canonical(std::filesystem::absolute(request.session))) {
        badInput({}, "the output would overwrite the session '{}'; choose another name",
                 request.session.string());
    }
    Console console(request.output);
    return std::visit([&](const auto& command) { return performCommand(command, request, console); },
                      request.command);
}

} // namespace

int perform(int argc, const char* const* argv) {
    Outcome outcome;
    try {
        const std::variant<Request, int> parsed = parseArguments(argc, argv);
        if (const int* exitCode = std::get_if<int>(&parsed)) {
            return *exitCode;
        }
        outcome = performRequest(std::get<Request>(parsed));
    } catch (...) {
        outcome = outcomeOfException();
    }
    if (!outcome.error.empty()) {
        fmt::print(stderr, "error: {}\n", outcome.error);
    }
    return static_cast<int>(outcome.ending);
}

} // namespace vkdyno::cli
