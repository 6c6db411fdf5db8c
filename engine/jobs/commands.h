#pragma once

#include "jobs/recorder.h"

/// A function for each command. They throw what ends the job; execute() turns that into an Outcome.
namespace vkdyno {

void runJob(const RunOptions& options, Recorder& recorder);
void runJob(const MonitorOptions& options, Recorder& recorder);
void runJob(const DetectOptions& options, Recorder& recorder);
void runJob(const TuneOptions& options, Recorder& recorder);
/// What runJob() does with options that name a recorded space.
void replay(const TuneOptions& options, Recorder& recorder);
void runJob(const SuiteOptions& options, Recorder& recorder);
void runJob(const ProbeOptions& options, Recorder& recorder);
void runJob(const MergeOptions& options, Recorder& recorder);
void runJob(const TransposeOptions& options, Recorder& recorder);
void runJob(const CompareOptions& options, Recorder& recorder);

} // namespace vkdyno
