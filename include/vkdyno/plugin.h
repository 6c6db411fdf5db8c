/* The interface between vkdyno and a plug-in: a shared library that supplies one stage of a workload, as a
 * GLSL compute shader and the same computation on the CPU. It is C99 and C++, and needs no library.
 *
 * A later version only adds members at the end of VkdynoPlugin and VkdynoCall, so a plug-in keeps working
 * with newer releases of vkdyno. No function here may throw. */
#ifndef VKDYNO_PLUGIN_H
#define VKDYNO_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#define VKDYNO_PLUGIN_VERSION 1
#define VKDYNO_PLUGIN_EXPORT __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* Memory in the layout that the shader declares. */
struct VkdynoBuffer {
    void* data;
    size_t bytes;
};

/* One dispatch, as the twin sees it. All of it is valid only during the call. */
struct VkdynoCall {
    /* The buffer that the shader uses under that name: its variable, its block, or the block's only member.
     * `data` is null if there is none. Write only to those that the shader writes. */
    struct VkdynoBuffer (*buffer)(const struct VkdynoCall* call, const char* name);
    const void* pushConstants;
    size_t pushConstantBytes;
    /* vkdyno's own. */
    const void* host;
};

/* It belongs to the plug-in, and stays valid and unchanged until it is destroyed. */
struct VkdynoPlugin {
    /* The VKDYNO_PLUGIN_VERSION that it was written for. A newer one than vkdyno's is refused. */
    uint32_t version;
    /* The compute shader's source, ending in a zero. */
    const char* glsl;
    /* Does on the CPU what one dispatch does. Returns null, or why it could not, in text that lasts until the
     * next call. It may be called on any thread, but on one at a time. */
    const char* (*runTwin)(const struct VkdynoPlugin* plugin, const struct VkdynoCall* call);
    /* The plug-in's own. */
    void* state;
};

/* Called once for each stage that names the library, with vkdyno's VKDYNO_PLUGIN_VERSION. Null is a failure.
 */
VKDYNO_PLUGIN_EXPORT struct VkdynoPlugin* vkdynoCreatePlugin(uint32_t hostVersion);

/* Called once for each plug-in that was created, even a refused one, before the library is unloaded. */
VKDYNO_PLUGIN_EXPORT void vkdynoDestroyPlugin(struct VkdynoPlugin* plugin);

#ifdef __cplusplus
}
#endif

#endif
