#include "gpu/transfer.h"

#include <cstring>

namespace vkdyno::gpu {

const Buffer& Transfer::stagingFor(std::uint64_t bytes) {
    constexpr std::uint64_t largest = 32ULL << 20;
    if (const std::uint64_t wanted = std::min(bytes, largest); !staging_ || staging_->bytes() < wanted) {
        staging_.emplace(device_, BufferDescription{.bytes = wanted, .staging = true});
    }
    return *staging_;
}

void Transfer::copyNow(const Buffer& from, std::uint64_t fromOffset, const Buffer& to, std::uint64_t toOffset,
                       std::uint64_t bytes) {
    commands_.begin();
    commands_.copy(from, fromOffset, to, toOffset, bytes);
    commands_.submit();
    commands_.wait();
}

void Transfer::upload(const Bytes& bytes, const Buffer& to) {
    const Buffer& staging = stagingFor(bytes.size());
    for (std::uint64_t done = 0; done < bytes.size(); done += staging.bytes()) {
        const std::uint64_t part = std::min(staging.bytes(), bytes.size() - done);
        std::memcpy(staging.mapped(), &bytes[done], part);
        copyNow(staging, 0, to, done, part);
    }
}

Bytes Transfer::download(const Buffer& from) {
    const Buffer& staging = stagingFor(from.bytes());
    Bytes bytes;
    bytes.reserve(from.bytes());
    while (bytes.size() < from.bytes()) {
        const std::uint64_t part = std::min(staging.bytes(), from.bytes() - bytes.size());
        copyNow(from, bytes.size(), staging, 0, part);
        bytes.insert(bytes.end(), staging.mapped(), staging.mapped() + part);
    }
    return bytes;
}

Bytes Transfer::download(const Image& from, std::uint64_t bytes) {
    const Buffer texels(device_, {bytes});
    commands_.begin();
    commands_.copy(from, texels);
    commands_.submit();
    commands_.wait();
    return download(texels);
}

} // namespace vkdyno::gpu
