#pragma once

#include "check/hazards/group_sample.h"
#include "plan/plan.h"
#include "spirv/instrument/instrument.h"

namespace vkdyno {

/// A plan with instrumented kernels, and what it takes to read their trace.
class GuardedPlan {
public:
    struct Code {
        /// Nothing if the kernel runs as it is.
        std::optional<Instrumented> instrumented;
        std::string whyPlain;
        std::uint32_t firstTally = 0;
    };

    /// The dispatches that have one table.
    struct Table {
        std::size_t kernel = 0;
        std::size_t stage = 0;
        /// The data in each slot; nothing for a sampler or a block of values.
        std::vector<std::optional<std::size_t>> slots;
        /// Whether it has one dispatch, which may be logged.
        bool isFollowed = false;
        std::size_t dispatches = 0;

        std::vector<trace::Quad> quads;
        std::size_t uniform = 0;
    };

    /// Where one dispatch logs.
    struct Log {
        std::size_t table = 0;
        GroupSample sample;
        std::uint32_t first = 0;
        std::uint32_t room = 0;
        std::uint32_t roomForShared = 0;
    };

    /// It is quick and may be made on any thread, but its pipelines are new.
    GuardedPlan(const Plan& plain, Scrutiny scrutiny, const DeviceProfile& device);

    Scrutiny scrutiny() const { return scrutiny_; }
    const Plan& plan() const { return plan_; }
    std::uint32_t lanesOf(std::size_t kernel) const {
        return plan_.kernels[kernel].subgroupSize.value_or(usualLanes_);
    }
    /// By kernel.
    const std::vector<Code>& codes() const { return codes_; }
    const std::vector<Table>& tables() const { return tables_; }
    /// Why it may make accesses out of bounds all the same; empty if it cannot.
    std::string whyUnguarded() const;
    /// Poisoned data whose reads are not watched, since not all that writes it can be.
    const std::set<std::string>& unmarked() const { return unmarked_; }

    static std::uint32_t censusOf(std::size_t table);
    /// Those before the marks or the logs.
    std::uint32_t stateQuads() const { return stateQuads_; }

    /// The plan for a second run, which writes these logs and no marks.
    Plan logging(const std::vector<Log>& logs) const;

private:
    /// Where each piece of memory has its marks, in words from the first, by the index of the data that owns
    /// it.
    using Marks = std::map<std::size_t, std::uint64_t>;

    void chooseOptions(std::size_t index, std::span<const BoundKernel* const> uses, const Marks& marks,
                       const DeviceProfile& device);
    void instrumentKernels(const Marks& marks, const DeviceProfile& device);
    std::uint32_t flagsOf(std::size_t data, const std::set<std::size_t>& written, const Marks& marks) const;
    std::set<std::size_t> memoryWrittenBy(const BoundKernel& bound) const;
    Marks planMarks(const DeviceProfile& device);
    void dropMarksOfUnseenWrites(Marks& marks);
    std::size_t addTable(BoundKernel bound, std::size_t stage, bool isFollowed, const Marks& marks);
    void addTables(const Marks& marks);

    Scrutiny scrutiny_;
    std::uint32_t usualLanes_;
    Plan plan_;
    std::vector<Code> codes_;
    std::vector<InstrumentOptions> options_;
    std::vector<Table> tables_;
    std::vector<std::size_t> addressed_;
    std::set<std::string> unmarked_;
    std::uint32_t stateQuads_ = 0;
    std::uint64_t markWords_ = 0;
};

} // namespace vkdyno
