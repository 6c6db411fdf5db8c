#include "commands/inspect/bindings.h"

#include "base/names.h"
#include "compile/shader.h"
#include "job/child/messages.h"

namespace vkdyno {
namespace {

using Binding = Inspection::Binding;

struct BindingMessage : Binding {
    static constexpr const char* table = "binding";

    auto members() { return std::tie(name, isImage, isRead, isWritten, start, sizes, check); }
};

std::string startOf(const DataEntry& entry) {
    if (entry.fills.size() != 1 || !entry.fills.front().field.empty()) {
        return !entry.fills.empty() ? "by field"
               : entry.generate     ? "built in"
                                    : entry.file.filename().string();
    }
    const Fill& fill = entry.fills.front();
    constexpr std::array kinds{"", "uniform", "normal", "integers", "index"};
    const std::string kind = kinds.at(static_cast<std::size_t>(fill.kind));
    return fill.arguments.size() == 2
               ? fmt::format("{}({}, {})", kind, fill.arguments[0].text, fill.arguments[1].text)
           : fill.arguments.empty() ? kind
                                    : fill.arguments[0].text;
}

Assignments keysOfCheck(const Check& check) {
    Assignments keys{{{"file", check.file.filename()}, {"same_as", check.sameAs}}};
    for (const auto& [key, bound] : {std::pair("abs", check.absolute), {"rel", check.relative}}) {
        keys.items.push_back({key, bound ? bound->text : ""});
    }
    keys.items.push_back(
        {"compare",
         check.comparing ? std::string(comparingNames.at(static_cast<std::size_t>(*check.comparing))) : ""});
    return keys;
}

/// Nothing if its shader does not compile without the values that a search gives.
std::optional<std::vector<Declaration>> declarationsOf(const Stage& stage) {
    try {
        return Shader(stage.compile).compile({}).specialise({}).reflection.declarations;
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// The names in the workload of the data that the stage binds there.
std::vector<std::string> dataOf(const Workload& workload, const Stage& stage,
                                const Declaration& declaration) {
    for (const std::string& name : declaration.names) {
        if (const Bind* bind = findNamed(stage.binds, name)) {
            return bind->data;
        }
    }
    // An array of descriptors has several.
    std::vector<std::string> names;
    for (const DataEntry& entry : workload.data) {
        if (contains(declaration.names, entry.name) || entry.binding == declaration.declared) {
            names.push_back(entry.name);
        }
    }
    if (!names.empty()) {
        return names;
    }
    const bool holdsData =
        declaration.kind != DescriptorKind::UniformBuffer && declaration.kind != DescriptorKind::Sampler;
    return std::vector<std::string>(holdsData ? 1 : 0, declaration.names.front());
}

void takeAccesses(const Workload& workload, std::vector<Binding>& bindings) {
    constexpr std::size_t mostStages = 16;
    std::set<std::string> seen;
    for (const Stage& stage :
         workload.builtIn || workload.stages.size() > mostStages ? std::vector<Stage>() : workload.stages) {
        const auto declarations = stage.transfer || stage.isPlugin ? std::nullopt : declarationsOf(stage);
        for (const Declaration& declaration : declarations.value_or(std::vector<Declaration>())) {
            for (const std::string& name :
                 declaration.used ? dataOf(workload, stage, declaration) : std::vector<std::string>()) {
                Binding* known = findNamed(bindings, name);
                Binding& binding = known ? *known : bindings.emplace_back(Binding{name});
                const bool isFirst = seen.insert(name).second;
                binding.isImage = !declaration.isBuffer() && !declaration.isTexelBuffer();
                binding.isRead = declaration.access.read || (binding.isRead && !isFirst);
                binding.isWritten = declaration.access.written || (binding.isWritten && !isFirst);
            }
        }
    }
}

} // namespace

std::vector<Binding> bindingsOf(const Workload& workload) {
    std::vector<Binding> bindings;
    for (const DataEntry& entry : workload.data) {
        Binding& binding = bindings.emplace_back(
            Binding{.name = entry.name, .isImage = !entry.size.empty(), .start = startOf(entry)});
        for (const Expression& length : entry.size) {
            binding.sizes.push_back(findNamed(workload.sizes, length.text) ? length.text : "");
        }
    }
    takeAccesses(workload, bindings);
    for (Binding& binding : bindings) {
        if (const Check* check = findNamed(workload.checks, binding.name)) {
            binding.check = keysOfCheck(*check);
            binding.isWritten = true;
        }
    }
    return bindings;
}

Record recordOfBinding(const Binding& binding) {
    return child::recordOf(BindingMessage{binding});
}

std::optional<Binding> bindingIn(const Record& record) {
    return child::messageIn<BindingMessage>(record);
}

} // namespace vkdyno
