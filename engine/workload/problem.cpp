#include "workload/problem.h"

#include "workload/cases.h"

#include "base/limits.h"
#include "base/names.h"

#include <cmath>

namespace vkdyno {
namespace {

Variables deviceVariables(const DeviceProfile& device) {
    const MatrixShape matrix =
        device.largestMatrices(ScalarType::Float16, ScalarType::Float32).value_or(MatrixShape{16, 16, 16});
    return {{"device.matrix_m", matrix.m},
            {"device.matrix_n", matrix.n},
            {"device.matrix_k", matrix.k},
            {"device.memory_bytes", device.memoryBytes},
            {"device.max_buffer_bytes", device.maxStorageBufferBytes},
            {"device.max_shared_bytes", device.maxSharedBytes},
            {"device.max_groups", device.maxGroups[0]},
            {"device.max_invocations", device.maxInvocations},
            {"device.subgroup_size", device.subgroupSize},
            {"device.is_software", device.isSoftware()}};
}

Cell numberCell(Exact number) {
    return fits(number, ScalarType::Int64) ? Cell(static_cast<std::int64_t>(number.bits()))
                                           : Cell(number.real());
}

using SizeList = std::vector<const NamedList*>;

/// A case's sizes take the place of the workload's, so that sizes derived from them follow.
SizeList sizesOf(const Workload& workload, const Case& chosen) {
    SizeList sizes;
    for (const NamedList& size : chosen.sizes) {
        if (!findNamed(workload.sizes, size.name)) {
            sizes.push_back(&size);
        }
    }
    for (const NamedList& size : workload.sizes) {
        const NamedList* own = findNamed(chosen.sizes, size.name);
        sizes.push_back(own ? own : &size);
    }
    return sizes;
}

bool canEvaluate(const Scope& scope, const Expression& expression) {
    return std::ranges::all_of(scope.namesIn(expression),
                               [&](const std::string& name) { return scope.has(name); });
}

/// Removes the first size that needs none of the others; else the first, which will name what it lacks.
const NamedList& takeReadySize(SizeList& sizes, const Scope& scope) {
    const auto ready = std::ranges::find_if(sizes, [&](const NamedList* size) {
        return std::ranges::all_of(size->items,
                                   [&](const Expression& item) { return canEvaluate(scope, item); });
    });
    const auto next = ready == sizes.end() ? sizes.begin() : ready;
    const NamedList& size = **next;
    sizes.erase(next);
    return size;
}

/// The problem's variables are in `scope` until it is complete.
void sweep(SizeList sizes, Problem problem, Scope scope, std::vector<Problem>& problems) {
    while (!sizes.empty()) {
        const NamedList& size = takeReadySize(sizes, scope);
        std::set<double> seen;
        std::vector<double> values;
        for (const Expression& item : size.items) {
            if (const double value = scope.number(item); seen.insert(value).second) {
                values.push_back(value);
            }
        }
        const std::string label = problem.label;
        for (const double& value : values) {
            scope.set(size.name, value);
            problem.sizes.set(size.name, numberCell(value));
            if (size.items.size() > 1) {
                problem.label = fmt::format("{}{}{}={}", label, label.empty() ? "" : " ", size.name, value);
            }
            // The last value goes on in this call.
            if (&value != &values.back()) {
                sweep(sizes, problem, scope, problems);
            }
        }
    }
    if (problems.size() == limits::problems) {
        badInput({problem.workload->file}, "the sizes and cases make more than {} problems",
                 limits::problems);
    }
    problem.variables = scope.variables();
    problems.push_back(std::move(problem));
}

/// An option that is text, such as a type's name, is not a number that expressions could use.
void addOption(Scope& scope, const std::string& name, const Option& option) {
    const auto isNumber = [&](const Expression& item) {
        try {
            return canEvaluate(scope, item);
        } catch (const Error&) {
            return false;
        }
    };
    if (!std::ranges::all_of(option.items, isNumber)) {
        return;
    }
    if (option.items.size() == 1) {
        scope.set(name, scope.number(option.items.front()));
    }
    if (name == "local_size" || name.ends_with(".local_size")) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            scope.set(name + "_" + "xyz"[axis],
                      axis < option.items.size() ? scope.number(option.items[axis]) : 1);
        }
    }
}

void addValues(Scope& scope, const std::vector<NamedList>& values, const Variables& fixed) {
    for (const NamedList& value : values) {
        const Expression& item = value.items.front();
        if (value.items.size() > 1 || item.text.starts_with('&') || fixed.contains(value.name)) {
            continue;
        }
        // One that uses a loop index or the shader's local size is left to its dispatch, and so is one that
        // builds on the value that it overrides.
        if (canEvaluate(scope, item) && !contains(scope.namesIn(item), value.name)) {
            scope.set(value.name, scope.number(item));
        }
    }
}

std::shared_ptr<const Workload> withDefines(Workload workload, const std::vector<Define>& defines) {
    for (Stage& stage : workload.stages) {
        std::erase_if(stage.compile.defines, [&](const Define& old) {
            const Define* given = findNamed(defines, old.name);
            workload.hasChangedDefines = workload.hasChangedDefines || (given && *given != old);
            return given != nullptr;
        });
        stage.compile.defines.insert(stage.compile.defines.end(), defines.begin(), defines.end());
    }
    if (workload.reference) {
        // What is tuned must not change the results, so the reference keeps its own.
        std::vector<Define> shared = defines;
        std::erase_if(shared,
                      [&](const Define& define) { return findNamed(workload.parameters, define.name); });
        workload.reference = withDefines(*workload.reference, shared);
    }
    return std::make_shared<const Workload>(std::move(workload));
}

std::shared_ptr<const Workload> workloadOfCase(const std::shared_ptr<const Workload>& workload,
                                               const Case& chosen, const DeviceProfile& device) {
    // A program would use another queue on this device too.
    const bool lacksQueue = workload->computeOnlyQueue && !device.features.contains(computeOnlyQueue);
    if (chosen.defines.empty() && chosen.data.empty() && chosen.checks.empty() && !chosen.call &&
        !lacksQueue) {
        return workload;
    }
    Workload own = *workload;
    adoptData(own, chosen);
    own.computeOnlyQueue = own.computeOnlyQueue && !lacksQueue;
    return withDefines(std::move(own), chosen.defines);
}

Variables numericDefinesOf(const Stage& stage) {
    Variables numbers;
    for (const Define& define : stage.compile.defines) {
        if (const std::optional<Exact> number = Expression::parse(define.text, {}).literal) {
            numbers[define.name] = number->real();
        }
    }
    return numbers;
}

} // namespace

std::string Problem::titleOf(const std::string& workload, const std::string& label) {
    return label.empty() ? workload : fmt::format("{} ({})", workload, label);
}

std::vector<Problem> problemsOf(const std::shared_ptr<const Workload>& workload,
                                const DeviceProfile& device) {
    std::vector<Problem> problems;
    const Scope scope(deviceVariables(device));
    for (const Case& chosen : workload->cases.empty() ? std::vector<Case>(1) : workload->cases) {
        sweep(sizesOf(*workload, chosen), {workloadOfCase(workload, chosen, device), chosen.name}, scope,
              problems);
    }
    return problems;
}

Problem referenceProblem(const Problem& problem) {
    const auto& reference = problem.workload->reference;
    std::vector<NamedList> ownSizes;
    for (const NamedList& size : reference->sizes) {
        if (!problem.variables.contains(size.name)) {
            ownSizes.push_back({size.name, {size.items.front()}});
        }
    }
    SizeList sizes;
    std::ranges::transform(ownSizes, std::back_inserter(sizes), [](const NamedList& size) { return &size; });
    std::vector<Problem> problems;
    sweep(std::move(sizes), {reference, problem.label}, Scope(problem.variables), problems);
    return problems.front();
}

Cell cellOf(const Option& option) {
    const bool isNumber =
        option.items.size() == 1 && option.items[0].literal && !std::isalpha(option.text[0]);
    return isNumber ? numberCell(*option.items[0].literal) : Cell(option.text);
}

Assignments assignmentsOf(const Workload& workload, const Configuration& configuration) {
    Assignments values;
    for (const Choice& choice : choicesFor(workload, configuration, "")) {
        values.items.push_back({choice.parameter->name, choice.option->text});
    }
    return values;
}

std::optional<Configuration> configurationIn(const Assignments& values, const Workload& workload) {
    Configuration configuration;
    for (const Parameter& parameter : workload.parameters) {
        const Assignments::Item* item = findNamed(values.items, parameter.name);
        const auto option = std::ranges::find(parameter.options, item ? item->value : "", &Option::text);
        if (option == parameter.options.end()) {
            return std::nullopt;
        }
        configuration.push_back(static_cast<std::uint32_t>(option - parameter.options.begin()));
    }
    return configuration;
}

std::vector<Choice> choicesFor(const Workload& workload, const Configuration& configuration,
                               const std::string& stage) {
    std::vector<Choice> choices;
    for (std::size_t index = 0; index < configuration.size(); ++index) {
        const Parameter& parameter = workload.parameters[index];
        if (stage.empty() || parameter.stage.empty() || parameter.stage == stage) {
            choices.push_back({&parameter, &parameter.options[configuration[index]]});
        }
    }
    for (const Parameter& setting : workload.settings) {
        if (stage.empty() || setting.stage.empty() || setting.stage == stage) {
            choices.push_back({&setting, &setting.options.front()});
        }
    }
    return choices;
}

const Condition* firstCondition(const std::vector<Condition>& conditions, bool outcome,
                                const Scope& problemScope, const Workload& workload,
                                const Configuration& configuration) {
    std::map<std::string, Scope> scopes;
    for (const Condition& condition : conditions) {
        if (!scopes.contains(condition.stage)) {
            const Stage* stage = findNamed(workload.stages, condition.stage);
            scopes.emplace(condition.stage, scopeFor(problemScope, workload, configuration, stage));
        }
        if ((scopes.at(condition.stage).number(condition.expression) != 0) == outcome) {
            return &condition;
        }
    }
    return nullptr;
}

ConfigurationScope::ConfigurationScope(const Workload& workload, const Configuration& configuration)
    : workload_(workload), choices_(choicesFor(workload, configuration, "")) {
    for (const Stage& stage : workload.stages) {
        defines_.merge(numericDefinesOf(stage));
    }
}

Scope ConfigurationScope::addedTo(Scope scope, const Stage* stage) const {
    for (const Variables& defines : {stage ? numericDefinesOf(*stage) : Variables(), defines_}) {
        for (const auto& [name, number] : defines) {
            if (!scope.has(name)) {
                scope.set(name, number);
            }
        }
    }
    for (const Choice& choice : choices_) {
        addOption(scope, choice.parameter->name, *choice.option);
        if (stage && choice.parameter->stage == stage->name) {
            addOption(scope, choice.parameter->nameInShader(), *choice.option);
        }
    }
    const Variables fixed = scope.variables();
    addValues(scope, workload_.values, fixed);
    if (stage) {
        addValues(scope, stage->values, fixed);
    }
    return scope;
}

} // namespace vkdyno
