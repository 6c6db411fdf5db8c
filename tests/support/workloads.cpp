#include "support/workloads.h"

#include "base/limits.h"
#include "base/names.h"
#include "records/cell_text.h"
#include "setup/chosen_workloads.h"
#include "workload/data_file.h"

namespace vkdyno::test {

namespace {

/// Ends the test unless the record is as its command declares it.
void requireDeclared(const Command& command, const Record& record) {
    const TableSchema* schema = findNamed(command.tables, record.table);
    const auto require = [&](const std::string& name, const std::string& unit) {
        const Column* column = schema ? findNamed(schema->columns, name) : nullptr;
        if (!column || (!unit.empty() && !column->unit.empty() && column->unit != unit)) {
            qFatal("%s has no such column: %s.%s in '%s'", command.name.c_str(), record.table.c_str(),
                   name.c_str(), unit.c_str());
        }
    };
    for (const auto& [name, cell, role] : record.row.fields) {
        if (role == Role::Fact && record.table != tables::options) {
            require(name, std::holds_alternative<Figure>(cell) ? std::get<Figure>(cell).unit : "");
        }
    }
    std::ranges::for_each(record.series, [&](const Series& series) { require(series.name, series.unit); });
}

} // namespace

std::string Scratch::write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories(path(name).parent_path());
    writeFile(path(name), text);
    return path(name);
}

Row Ran::result() const {
    const auto& records = log.table(tables::results).records();
    return records.empty() ? Row() : records.front().row;
}

std::string Ran::status() const {
    return outcome.error.empty() ? result().text("status") : outcome.error;
}

Strings Ran::column(const std::string& table, const std::string& name) const {
    Strings cells;
    for (std::size_t row = 0; row < log.table(table).rowCount(); ++row) {
        cells.push_back(exactText(log.table(table).cell(row, name)));
    }
    return cells;
}

std::string Ran::notes() const {
    return fmt::format("{}", fmt::join(column(tables::notes, "text"), "\n"));
}

Contents Ran::contents(const std::string& name) const {
    if (!outcome.error.empty()) {
        throw std::runtime_error(outcome.error);
    }
    return readDataFile(saved->path(name + ".npy"), nullptr, {});
}

Numbers Ran::numbers(const std::string& name, const std::string& field) const {
    const Contents all = contents(name);
    const Contents::Part* part = findNamed(all.parts, field);
    return part ? numbersOf(part->array) : Numbers();
}

Numbers numbersOf(const Array& array) {
    Numbers values(array.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = array.at(index).real();
    }
    return values;
}

std::string fixture(const std::string& name) {
    return VKDYNO_SOURCE_DIR "/tests/workloads/" + name;
}

std::string example(const std::string& name) {
    return VKDYNO_SOURCE_DIR "/resources/examples/" + name;
}

std::string contentsOf(const Path& file) {
    return readBytes(file, {}, limits::dataBytes);
}

Plan startingPlan(const WorkloadChoice& choice, const DeviceProfile& device) {
    const ChosenWorkload chosen = chooseWorkloads(choice).front();
    return Planner(problemsOf(chosen.workload, device).front(), chosen.shaders, device)
        .plan(startingConfiguration(*chosen.workload));
}

Ran runJob(const Job& options, JobChannel channel) {
    Ran ran;
    ran.log.declare(options.command->tables);
    channel.onRecord = [&, listener = channel.onRecord](const Record& record) {
        requireDeclared(*options.command, record);
        ran.log.append(record);
        if (listener) {
            listener(record);
        }
    };
    ran.outcome = execute(options, channel);
    return ran;
}

Ran run(const std::string& workload, const Strings& settings, const Strings& data) {
    const auto saved = std::make_shared<Scratch>();
    Ran ran = runJob(RunOptions{{.isolate = false}, {{workload}, settings, data}, saved->path()});
    ran.saved = saved;
    return ran;
}

std::string mismatch(const Numbers& got, const Numbers& expected, double tolerance) {
    if (got.size() != expected.size()) {
        return fmt::format("{} numbers, expected {}", got.size(), expected.size());
    }
    for (std::size_t index = 0; index < got.size(); ++index) {
        if (!(std::abs(got[index] - expected[index]) <= tolerance)) {
            return fmt::format("[{}] is {}, expected {}", index, got[index], expected[index]);
        }
    }
    return "";
}

bool verifyContains(const std::string& text, const std::string& part, const char* file, int line) {
    return QTest::qVerify(text.find(part) != std::string::npos, ("contains " + part).c_str(), text.c_str(),
                          file, line);
}

std::string errorOf(const std::function<void()>& action) {
    try {
        action();
        return "no error";
    } catch (const Error& error) {
        return error.what();
    }
}

} // namespace vkdyno::test
