#include "fuzz/exercises.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    vkdyno::test::EXERCISE({bytes, size});
    return 0;
}
