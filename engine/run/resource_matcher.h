#pragma once

#include "shader/reflection.h"
#include "workload/workload.h"

namespace vkdyno {

/// One binding of a stage, and the workload's name for what goes there.
struct MatchedResource {
    /// Of the declarations that share the binding, the one that the workload's name refers to.
    const Declaration* declaration = nullptr;
    /// Over all those declarations.
    Access access;
    bool used = false;
    /// Whether the workload mentions it. If not, `names` has the shader's own name for it.
    bool mentioned = false;
    /// One name, or one for each element if `bind` lists them.
    std::vector<std::string> names;
    Location where;
};

/// Matches a stage's declarations with the workload's data: by `bind`, then by `binding`, then by name.
std::vector<MatchedResource> matchResources(const Workload& workload, const Stage& stage,
                                            const Reflection& reflection);

} // namespace vkdyno
