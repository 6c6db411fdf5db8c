// A plug-in whose stage maps each float of `source` to 2x + 1 in `mapped`.

#include <vkdyno/plugin.h>

#include <new>

namespace {

constexpr const char* affineShader =
#include "affine.comp.inc"
    ;

const char* runAffineTwin(const VkdynoPlugin* /*plugin*/, const VkdynoCall* call) {
    const VkdynoBuffer source = call->buffer(call, "source");
    const VkdynoBuffer mapped = call->buffer(call, "mapped");
    if (!source.data || !mapped.data || source.bytes != mapped.bytes) {
        return "'source' and 'mapped' must have the same size";
    }
    const auto* from = static_cast<const float*>(source.data);
    auto* to = static_cast<float*>(mapped.data);
    for (size_t index = 0; index < source.bytes / sizeof(float); ++index) {
        to[index] = 2 * from[index] + 1;
    }
    return nullptr;
}

} // namespace

VkdynoPlugin* vkdynoCreatePlugin(uint32_t /*hostVersion*/) {
    return new (std::nothrow) VkdynoPlugin{VKDYNO_PLUGIN_VERSION, affineShader, runAffineTwin, nullptr};
}

void vkdynoDestroyPlugin(VkdynoPlugin* plugin) {
    delete plugin;
}
