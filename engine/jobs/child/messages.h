#pragma once

#include "jobs/job.h"
#include "measure/result.h"

/// What a job and its child process say to each other. The parent asks, and the child answers with any number
/// of records, rounds and reports of progress, and then a Reply or a Refusal.
namespace vkdyno::child {

/// The first message. The child reads the workloads for itself.
struct Assignment {
    DeviceChoice device;
    WorkloadChoice choice;
    /// Of the files as the parent read them.
    std::size_t sourcesHash = 0;
    ProbedFigures probed;
};

/// It takes effect at once, while the child is at work.
struct Control {
    bool stop = false;
    bool paused = false;
    std::optional<MonitorRules> rules;
};

/// A problem is named by its place among the job's planners.
struct RunProblem {
    std::size_t problem = 0;
    RunOptions options;
};

struct CheckProblem {
    std::size_t problem = 0;
};

struct WatchProblems {
    std::vector<std::size_t> problems;
    MonitorOptions options;
};

/// Makes the evaluator that the steps after it go to.
struct OpenSearch {
    std::size_t problem = 0;
    Configuration example;
    bool timesUnchecked = false;
};

/// One call of a DeviceEvaluator.
struct SearchStep {
    enum class Kind { Prepare, Evaluate, Check, TimeInTurns, Save };

    Kind kind = Kind::Check;
    Configuration configuration;
    /// Those that may come next, or those to time in turns.
    std::vector<Configuration> others;
    std::optional<double> bestUs;
    Path folder;
};

using Request =
    std::variant<Assignment, Control, RunProblem, CheckProblem, WatchProblems, OpenSearch, SearchStep>;

struct Reply {
    Ending ending = Ending::Fine;
    std::size_t lookahead = 0;
    bool isWithinLimits = true;
    std::optional<Result> result;
    std::vector<Measurement> measurements;
    std::optional<Configuration> baseline;
};

/// An Error that the child met.
struct Refusal {
    ErrorKind kind = ErrorKind::BadInput;
    Location where;
    std::string cause;
};

using Answer = std::variant<Reply, Refusal, Record, Round, Progress>;

/// Both ends are the same program, so the bytes are no format.
std::string toBytes(const Request& request);
std::string toBytes(const Answer& answer);
Request requestIn(const std::string& bytes);
Answer answerIn(const std::string& bytes);

} // namespace vkdyno::child
