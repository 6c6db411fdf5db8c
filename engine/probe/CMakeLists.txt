vkdyno_layer(probe
    SOURCES arithmetic.cpp bandwidth.cpp caches.cpp jump_finder.cpp plateaus.cpp probe.cpp prober.cpp residency.cpp
            sweep.cpp
    BELOW measure)
vkdyno_embed(vkdyno_probe shaders/probe/*)
