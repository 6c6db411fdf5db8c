#pragma once

#include "check/checker.h"
#include "commands/tune/knobs/knob.h"
#include "setup/chosen_workloads.h"
#include "setup/setup.h"

#include <future>

namespace vkdyno {

/// Tells whether a captured kernel stays safe and right with another value of a knob. Most such attempts are
/// wrong, so each runs under the guards first, and only one that they pass runs without them.
class KnobProber {
public:
    KnobProber(const ChosenWorkload& chosen, JobSetup& setup, Recorder& recorder);
    /// Waits for the builds that have begun.
    ~KnobProber();

    /// Of the program's own configuration, the smallest case first.
    const std::vector<Plan>& plans() const { return plans_; }
    /// Empty if attempts can be judged, and made without risk to the device.
    std::string whyNotProbed();
    /// Builds that value's pipelines on another thread.
    void expect(const Knob& knob, std::uint32_t value);
    /// In every case, with the grid as the knob's tie has it. The attempt is recorded.
    bool passes(const Knob& knob, std::uint32_t value);

private:
    Plan planWith(const Knob& knob, std::uint32_t value, std::size_t place) const;
    Finding attempt(const Knob& knob, std::uint32_t value);
    Finding check(const Plan& plan, std::size_t place);

    const ChosenWorkload& chosen_;
    const DeviceProfile& device_;
    Recorder& recorder_;
    std::vector<Plan> plans_;
    /// These three are by case.
    std::deque<StoragePool> pools_;
    std::deque<Checker> checkers_;
    std::vector<bool> wereIdentical_;
    /// One value is tried with several grids, and built once.
    std::deque<Pipelines> built_;
    std::atomic<bool> isEnding_ = false;
    /// Each build waits for one that was begun earlier, so that there is one for each core.
    std::vector<std::shared_future<Pipelines>> builds_;
    /// By the knob's names and the value.
    std::map<std::pair<std::vector<std::string>, std::uint32_t>, std::shared_future<Pipelines>> expected_;
};

} // namespace vkdyno
