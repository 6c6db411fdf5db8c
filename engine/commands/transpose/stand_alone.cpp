#include "commands/transpose/stand_alone.h"

#include "commands/transpose/macros.h"

#include <cmath>

namespace vkdyno {
namespace {

/// The embedded shader, with the text after its #version line.
std::string shaderWith(const char* name, const std::string& heading, const std::vector<Define>& macros) {
    std::string text = "\n" + heading;
    for (const Define& macro : macros) {
        text += fmt::format("#define {} {}\n", macro.name, macro.text);
    }
    std::string source = readText(Path(":/shaders/transpose") / name, {});
    return source.insert(source.find('\n') + 1, text + "\n");
}

std::string dataTable(const Transposition& transposition) {
    const ScalarType scalar = transposition.type.scalar;
    const int bits = std::min(31, 8 * static_cast<int>(sizeOf(scalar)) - int{isSigned(scalar)});
    return fmt::format("[data]\n"
                       "src = {{ type = \"{0}\", shape = [{1}], fill = \"{2}\" }}\n"
                       "dst = {{ type = \"{0}\", shape = [{3}] }}\n",
                       toString(scalar), fmt::join(transposition.inputScalars(), ", "),
                       isFloat(scalar) ? "uniform(-1, 1)" : fmt::format("integers(0, {})", 1ULL << bits),
                       fmt::join(transposition.outputScalars(), ", "));
}

} // namespace

std::map<std::string, std::string> standAloneFiles(const TransposePlan& plan, const Tiling& tiling) {
    const Transposition& transposition = plan.transposition;
    const std::array groups = dispatchOf(tiling.groups());
    const std::string heading = fmt::format(
        "// Transposes {}: {}.\n"
        "// Bind the input at binding 0 and the output at binding 1, and dispatch {} x 1 workgroups.\n",
        transposition.title(), plan.describe(tiling), fmt::join(groups, " x "));
    const Gather gather = transposition.gather();
    constexpr std::uint64_t plainThreads = 128;
    return {
        {standAloneNames[0], shaderWith("transpose.comp", heading, macrosFor(plan.axes, tiling))},
        {standAloneNames[1],
         fmt::format("# {}\nshader = \"transpose.comp\"\ngroups = [{}]\n\n{}\n"
                     "[check]\nreference = \"reference/plain.toml\"\ndst = {{ abs = 0, rel = 0 }}\n\n"
                     "[work]\nbytes = {}\n{}",
                     transposition.title(), fmt::join(groups, ", "), dataTable(transposition),
                     2 * transposition.bytes(),
                     plan.isOnComputeQueue ? "\n[pipeline]\nqueue = \"compute\"\n" : "")},
        {standAloneNames[2], shaderWith("plain.comp", "",
                                        {{"PIECE_BYTES", std::to_string(gather.pieceBytes)},
                                         {"PIECE_TYPE", glslTypeOf(gather.pieceBytes)},
                                         {"EXTENTS", fmt::format("{}u", fmt::join(gather.extents, "u, "))},
                                         {"STRIDES", fmt::format("{}u", fmt::join(gather.strides, "u, "))}})},
        {standAloneNames[3],
         fmt::format("shader = \"plain.comp\"\ngroups = [{}]\n\n{}",
                     fmt::join(dispatchOf(dividedUp(productOf(gather.extents), plainThreads)), ", "),
                     dataTable(transposition))}};
}

} // namespace vkdyno
