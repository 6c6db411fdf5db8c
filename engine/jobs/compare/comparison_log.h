#pragma once

#include "jobs/compare/comparison.h"
#include "jobs/recorder.h"

namespace vkdyno {

/// Records a job's comparisons, and ends the job as they and `--fail-on` demand.
class ComparisonLog {
public:
    /// Throws if the options' threshold or list of failures makes no sense.
    ComparisonLog(const CompareOptions& options, Recorder& recorder);

    /// As a fraction.
    double threshold() const { return options_.thresholdPercent / 100; }
    /// The job's own part of the options table.
    Row optionsRow() const;

    /// A file that cannot run on either side is no pair.
    void add(const Comparison& comparison, bool isPair = true);
    /// Notes the answer. Throws if the two sides have nothing in common, so that no gate passes for that
    /// reason.
    void conclude();

private:
    void noteWarnings();

    const CompareOptions& options_;
    Recorder& recorder_;
    std::vector<Record> rows_;
    bool hasPair_ = false;
};

} // namespace vkdyno
