vkdyno_layer(measure
    SOURCES bench.cpp clock_guard.cpp duel.cpp explanation.cpp limit.cpp occupancy.cpp result.cpp sampler.cpp
            statistics.cpp verdict.cpp
    BELOW run)
vkdyno_embed(vkdyno_measure shaders/measure/*)
