#pragma once

#include "shader/spirv.h"

namespace vkdyno {

/// Whether it is an atomic instruction that counts up or down.
bool isCounting(std::uint32_t op);

/// Which values are worked out from what an atomic counter returned, and so differ from run to run.
class CounterFlow {
public:
    explicit CounterFlow(const Spirv& module);

    /// The first counting instruction that the value or the address depends on; 0 if none.
    std::uint32_t counterOf(std::uint32_t id) const;

private:
    void follow(const Instruction& instruction, std::uint32_t function);
    void depend(std::uint32_t on, std::uint32_t id) { dependants_.emplace(on, id); }
    void call(const Instruction& instruction);

    /// A variable or a parameter stands for all that it holds, and a function for what it returns.
    std::multimap<std::uint32_t, std::uint32_t> dependants_;
    std::map<std::uint32_t, std::vector<std::uint32_t>> parameters_;
    /// The variable or parameter that each pointer leads into, unless that is a buffer or an image.
    std::map<std::uint32_t, std::uint32_t> roots_;
    std::map<std::uint32_t, std::uint32_t> counters_;
};

} // namespace vkdyno
