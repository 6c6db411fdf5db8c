#pragma once

#include "commands/commands.h"
#include "commands/compare/options.h"
#include "commands/detect/options.h"
#include "commands/merge/options.h"
#include "commands/monitor/options.h"
#include "commands/monitor/tables.h"
#include "commands/probe/options.h"
#include "commands/probe/tables.h"
#include "commands/run/options.h"
#include "commands/suite/options.h"
#include "commands/transpose/options.h"
#include "commands/tune/options.h"
#include "commands/tune/tables.h"
#include "data/array.h"
#include "job/job.h"
#include "plan/plan.h"
#include "records/run_header.h"
#include "support/test_main.h"

#include <QTemporaryDir>

#include <set>

/// Running workloads through the real engine, as the programs do.
namespace vkdyno::test {

using Strings = std::vector<std::string>;
using Numbers = std::vector<double>;

/// A folder that goes away with the test.
class Scratch {
public:
    Path path(const std::string& name = "") const { return Path(folder_.path().toStdString()) / name; }
    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view text) const;

private:
    QTemporaryDir folder_;
};

/// A finished job.
struct Ran {
    Outcome outcome;
    RunLog log;
    std::shared_ptr<Scratch> saved = std::make_shared<Scratch>();

    /// The first row of the results table.
    Row result() const;
    /// Its status, or the error that ended the job.
    std::string status() const;
    /// One column of a table, as CSV would have it.
    Strings column(const std::string& table, const std::string& name) const;
    std::string notes() const;

    Contents contents(const std::string& name) const;
    /// The scalars of saved data, or of one of its fields.
    Numbers numbers(const std::string& name, const std::string& field = "") const;
};

/// A file under tests/workloads.
std::string fixture(const std::string& name);
std::string example(const std::string& name);
std::string contentsOf(const Path& file);

Plan startingPlan(const WorkloadChoice& choice, const DeviceProfile& device);

Ran runJob(const Job& options, JobChannel channel = {});
/// Runs a workload in this process, and saves its data.
Ran run(const std::string& workload, const Strings& settings = {}, const Strings& data = {});

/// An .npy file put together by hand, so that reading it does not depend on our own writer.
template <typename T>
std::string npyFile(const std::string& type, const std::string& shape, const std::vector<T>& values,
                    bool fortranOrder = false) {
    const std::string header =
        fmt::format("{:<245}\n", fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}", type,
                                             fortranOrder ? "True" : "False", shape));
    return std::string("\x93NUMPY\x01\x00\xf6\x00", 10) + header +
           std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

Numbers numbersOf(const Array& array);

/// Empty if the lists agree within `tolerance`, else where they first differ.
std::string mismatch(const Numbers& got, const Numbers& expected, double tolerance);

/// As a function, it runs a job among its arguments once, where QVERIFY2 would run it again for the message.
bool verifyContains(const std::string& text, const std::string& part, const char* file, int line);

/// The message of the Error that the action throws; "no error" if it throws none.
std::string errorOf(const std::function<void()>& action);

} // namespace vkdyno::test

#define COMPARE_TEXT(actual, expected)                                                                       \
    QCOMPARE(QString::fromStdString(actual), QString::fromStdString(expected))
#define COMPARE_LIST(actual, ...)                                                                            \
    COMPARE_TEXT(fmt::format("{}", fmt::join(actual, "|")),                                                  \
                 fmt::format("{}", fmt::join(vkdyno::test::Strings{__VA_ARGS__}, "|")))
#define COMPARE_NEAR(actual, expected, tolerance)                                                            \
    COMPARE_TEXT(vkdyno::test::mismatch(actual, expected, tolerance), "")
#define COMPARE_NUMBERS(actual, ...) COMPARE_NEAR(actual, (vkdyno::test::Numbers{__VA_ARGS__}), 1e-6)
#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        if (!vkdyno::test::verifyContains(text, part, __FILE__, __LINE__)) {                                 \
            return;                                                                                          \
        }                                                                                                    \
    } while (false)
