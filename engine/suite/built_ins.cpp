#include "suite/built_ins.h"

#include "suite/coding/pipelines.h"
#include "suite/dataflow/pipelines.h"
#include "suite/signals/pipelines.h"
#include "suite/networks/pipelines.h"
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
        {"dft", "Forward/inverse direct DFT", "signals", completeDft},
        {"fft", "FFT forward/inverse", "signals", completeFft},
        {"fir", "FIR low-pass", "signals", completeFir},
        {"biquad", "Biquad low-pass", "signals", completeBiquad},
        {"fft-bandpass", "FFT band-pass", "signals", completeFftBandpass},
        {"rle", "Lossless tiled RLE round trip", "coding", completeRle},
        {"evt3", "EVT3 event decoding", "coding", completeEvt3},
        {"evt3-flow", "EVT3 + optical flow", "coding", completeEvt3Flow},
        {"ann-train", "ANN training", "networks", completeAnnTraining},
        {"ann-infer", "ANN inference", "networks", completeAnnInference},
        {"cnn-train", "CNN training", "networks", completeCnnTraining},
        {"cnn-infer", "CNN inference", "networks", completeCnnInference},
        {"transformer-train", "Transformer training", "networks", completeTransformerTraining},
        {"transformer-infer", "Transformer inference", "networks", completeTransformerInference},
    };
    return all;
}

} // namespace vkdyno
