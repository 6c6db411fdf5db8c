#include "suite/built_ins.h"

#include "suite/dataflow/pipelines.h"
#include "suite/imaging/pipelines.h"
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
        {"debayer", "RAW10/debayer/luminance", "imaging", completeDebayer},
        {"conv2d", "2D convolution 5 x 5", "imaging", completeConv2d},
        {"conv3d", "3D convolution 3 x 3 x 3", "imaging", completeConv3d},
        {"harris", "Gaussian/Sobel/Harris/NMS", "imaging", completeHarris},
        {"lenet", "LeNet classifier", "imaging", completeLenet},
    };
    return all;
}

} // namespace vkdyno
