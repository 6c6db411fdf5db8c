#include "suite/built_ins.h"

#include "suite/dataflow/pipelines.h"
#include "workload/loader.h"

namespace vkdyno {

Workload BuiltIn::load() const {
    Workload workload = loadWorkload(fmt::format(":/shaders/suite/{}/{}.toml", family, name));
    workload.builtIn = true;
    complete(workload);
    return workload;
}

const std::vector<BuiltIn>& builtIns() {
    static const std::vector<BuiltIn> all{
        {"buffer", "Buffer affine/clamp/sum", "dataflow", completeBuffer},
        {"image-blur", "Buffer/image blur", "dataflow", completeImageBlur},
        {"image-blur-borrowed", "Borrowed image blur", "dataflow", completeImageBlurBorrowed},
        {"hybrid", "Hybrid affine/clamp/sum", "dataflow", completeHybrid},
        {"plugin", "Dynamic library stages", "dataflow", completePlugin},
        {"async-ring", "Async ring", "dataflow", completeAsyncRing},
    };
    return all;
}

} // namespace vkdyno
