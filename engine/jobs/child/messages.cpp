#include "jobs/child/messages.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>

/// Lists a struct's members for cereal. They are bound by position, so a member that is left out does not
/// compile.
#define VKDYNO_MEMBERS(Type, ...)                                                                            \
    template <typename Archive>                                                                              \
    void serialize(Archive& archive, vkdyno::Type& value) {                                                  \
        auto& [__VA_ARGS__] = value;                                                                         \
        archive(__VA_ARGS__);                                                                                \
    }

namespace cereal {

// Exactly a path, since a string would convert to one.
template <typename Archive, std::same_as<vkdyno::Path> Path>
void save(Archive& archive, const Path& path) {
    archive(path.native());
}

template <typename Archive>
void load(Archive& archive, vkdyno::Path& path) {
    std::string text;
    archive(text);
    path = text;
}

VKDYNO_MEMBERS(Location, file, line)
VKDYNO_MEMBERS(Figure, number, unit, origin)
VKDYNO_MEMBERS(Field, name, cell)
VKDYNO_MEMBERS(Row, fields)
VKDYNO_MEMBERS(Series, name, values, unit, origin)
VKDYNO_MEMBERS(Record, table, row, series, round, run)
VKDYNO_MEMBERS(Progress, text, done, total)

VKDYNO_MEMBERS(Finding, status, reason, against, compared, isBlind, leavesGaps, changedNothing)
VKDYNO_MEMBERS(Interval, low, high)
VKDYNO_MEMBERS(Measurement, medianUs, intervalUs, spread, samples, rounds, clock, warnings, cutShort,
               roundsUs)
VKDYNO_MEMBERS(Round, attempt, number, samplesUs, runnable)
VKDYNO_MEMBERS(Limit, timeUs, setByArithmetic, precision, basis, cachedBytes, launchUs)
VKDYNO_MEMBERS(Occupancy, share, limitedBy)
VKDYNO_MEMBERS(KernelCost, stage, registers, sharedBytes, occupancy, threads)
VKDYNO_MEMBERS(Result, finding, measurement, bytes, flops, onHostClock, limit, cost)

VKDYNO_MEMBERS(DeviceChoice, device, requireGpu, timeoutSeconds, isolate)
VKDYNO_MEMBERS(WorkloadChoice, workloads, settings, data, cold, includeFolders, tuned, mostGuessed)
VKDYNO_MEMBERS(RunOptions, device, choice, saveFolder, explain)
VKDYNO_MEMBERS(MonitorRules, rule, forecast, sensitivity, window, minThroughput, maxMemory, minUtilisation,
               maxLatencyUs)
VKDYNO_MEMBERS(MonitorOptions, device, choice, seconds, rules, intervalSeconds, autoTune)

VKDYNO_MEMBERS(child::Assignment, device, choice, sourcesHash, probed)
VKDYNO_MEMBERS(child::Control, stop, paused, rules)
VKDYNO_MEMBERS(child::RunProblem, problem, options)
VKDYNO_MEMBERS(child::CheckProblem, problem)
VKDYNO_MEMBERS(child::WatchProblems, problems, options)
VKDYNO_MEMBERS(child::OpenSearch, problem, example, timesUnchecked)
VKDYNO_MEMBERS(child::SearchStep, kind, configuration, others, bestUs, folder)
VKDYNO_MEMBERS(child::Reply, ending, lookahead, isWithinLimits, result, measurements, baseline)
VKDYNO_MEMBERS(child::Refusal, kind, where, cause)

} // namespace cereal

namespace vkdyno::child {
namespace {

template <typename Message>
std::string packed(const Message& message) {
    std::ostringstream bytes;
    cereal::BinaryOutputArchive archive(bytes);
    archive(message);
    return bytes.str();
}

template <typename Message>
Message unpacked(const std::string& bytes) {
    std::istringstream stream(bytes);
    cereal::BinaryInputArchive archive(stream);
    Message message;
    archive(message);
    return message;
}

} // namespace

std::string toBytes(const Request& request) {
    return packed(request);
}

std::string toBytes(const Answer& answer) {
    return packed(answer);
}

Request requestIn(const std::string& bytes) {
    return unpacked<Request>(bytes);
}

Answer answerIn(const std::string& bytes) {
    return unpacked<Answer>(bytes);
}

} // namespace vkdyno::child
