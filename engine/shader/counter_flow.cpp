#include "shader/counter_flow.h"

#include <algorithm>

namespace vkdyno {
namespace {

/// The operands that an instruction's result is worked out from, as a range. Literals are left out.
std::pair<std::size_t, std::size_t> inputsOf(const Instruction& instruction) {
    switch (instruction.op) {
    case spv::OpLoad:
    case spv::OpCompositeExtract:
    case spv::OpArrayLength:
        return {2, 3};
    case spv::OpCompositeInsert:
    case spv::OpVectorShuffle:
    case spv::OpImageRead:
    case spv::OpImageFetch:
    case spv::OpImageSampleExplicitLod:
        return {2, 4};
    case spv::OpExtInst:
        return {4, instruction.operands.size()};
    default:
        return {2, instruction.operands.size()};
    }
}

} // namespace

bool isCounting(std::uint32_t op) {
    return op >= spv::OpAtomicIIncrement && op <= spv::OpAtomicISub;
}

CounterFlow::CounterFlow(const Spirv& module) {
    std::vector<std::uint32_t> counters;
    std::uint32_t function = 0;
    for (const Instruction& instruction : module.instructions) {
        if (instruction.op == spv::OpFunction) {
            function = instruction[1];
        } else if (instruction.op == spv::OpFunctionParameter) {
            parameters_[function].push_back(instruction[1]);
        } else if (isCounting(instruction.op)) {
            counters.push_back(instruction[1]);
        }
    }
    if (counters.empty()) {
        return;
    }
    function = 0;
    for (const Instruction& instruction : module.instructions) {
        function = instruction.op == spv::OpFunction ? instruction[1] : function;
        if (function != 0 || instruction.op == spv::OpVariable) {
            follow(instruction, function);
        }
    }
    for (const std::uint32_t counter : counters) {
        for (std::vector<std::uint32_t> open{counter}; !open.empty();) {
            const std::uint32_t id = open.back();
            open.pop_back();
            if (counters_.emplace(id, counter).second) {
                const auto [first, last] = dependants_.equal_range(id);
                std::transform(first, last, std::back_inserter(open),
                               [](const auto& edge) { return edge.second; });
            }
        }
    }
}

std::uint32_t CounterFlow::counterOf(std::uint32_t id) const {
    const auto found = counters_.find(id);
    return found == counters_.end() ? 0 : found->second;
}

void CounterFlow::call(const Instruction& instruction) {
    depend(instruction[2], instruction[1]);
    const std::vector<std::uint32_t>& parameters = parameters_[instruction[2]];
    for (std::size_t argument = 3; argument < instruction.operands.size(); ++argument) {
        depend(instruction[argument], parameters.at(argument - 3));
        if (const auto root = roots_.find(instruction[argument]); root != roots_.end()) {
            depend(parameters.at(argument - 3), root->second);
        }
    }
}

void CounterFlow::follow(const Instruction& instruction, std::uint32_t function) {
    const std::uint32_t op = instruction.op;
    bool hasResult = false;
    bool hasType = false;
    spv::HasResultAndType(static_cast<spv::Op>(op), &hasResult, &hasType);
    if (op == spv::OpVariable || op == spv::OpFunctionParameter) {
        if (op == spv::OpFunctionParameter || instruction[2] == spv::StorageClassFunction ||
            instruction[2] == spv::StorageClassPrivate || instruction[2] == spv::StorageClassWorkgroup) {
            roots_[instruction[1]] = instruction[1];
        }
    } else if (op == spv::OpStore || op == spv::OpCopyMemory) {
        if (const auto root = roots_.find(instruction[0]); root != roots_.end()) {
            depend(instruction[1], root->second);
        }
    } else if (op == spv::OpReturnValue) {
        depend(instruction[0], function);
    } else if (op == spv::OpFunctionCall) {
        call(instruction);
    } else if (op != spv::OpFunction && hasResult && hasType) {
        for (auto [input, end] = inputsOf(instruction); input < end; ++input) {
            depend(instruction[input], instruction[1]);
        }
        if ((op == spv::OpAccessChain || op == spv::OpInBoundsAccessChain) &&
            roots_.contains(instruction[2])) {
            roots_[instruction[1]] = roots_[instruction[2]];
        }
    }
}

} // namespace vkdyno
