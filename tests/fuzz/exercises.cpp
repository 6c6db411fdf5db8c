#include "fuzz/exercises.h"

#include "shader/shader.h"
#include "workload/npy.h"

#include <QTemporaryFile>

namespace vkdyno::test {

std::string exerciseNpy(std::string_view bytes) {
    try {
        const Contents contents = decodeNpy(bytes, {}, "it");
        std::size_t decodedBytes = 0;
        for (const Contents::Part& part : contents.parts) {
            decodedBytes += part.array.bytes.size();
        }
        if (decodedBytes > bytes.size()) {
            throw std::logic_error("more was read than the file holds");
        }
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

std::string exerciseSpirv(std::string_view bytes) {
    QTemporaryFile file;
    if (!file.open() || file.write(bytes.data(), std::ssize(bytes)) < 0 || !file.flush()) {
        throw std::runtime_error("cannot write a temporary file");
    }
    try {
        const Shader shader({.shader = file.fileName().toStdString(), .language = Language::Spirv});
        const CompiledShader compiled = shader.compile({.localSize = {5, 3, std::nullopt}});
        std::map<std::uint32_t, Exact> values;
        for (const SpecConstant& constant : compiled.specConstants()) {
            values[constant.id] = 1;
        }
        if (compiled.specialise(values).reflection.localSize[1] != 3) {
            throw std::logic_error("the local size was not set");
        }
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

} // namespace vkdyno::test
