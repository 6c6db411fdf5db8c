vkdyno_layer(measure
    SOURCES bench.cpp checker.cpp clock_guard.cpp comparison.cpp device_comparison.cpp duel.cpp explanation.cpp
            limit.cpp occupancy.cpp output_match.cpp own_kernel.cpp reference.cpp result.cpp sampler.cpp
            statistics.cpp twin_check.cpp verdict.cpp
    BELOW run
    USES OpenMP::OpenMP_CXX)
vkdyno_embed(vkdyno_measure shaders/measure/*)
