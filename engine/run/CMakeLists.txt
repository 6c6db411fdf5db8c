vkdyno_layer(run
    SOURCES data_planner.cpp device_fit.cpp gpu_runnable.cpp host_timed_runnable.cpp hybrid_runnable.cpp
            input_cache.cpp make_runnable.cpp name_ledger.cpp own_kernel.cpp pipeline_cache.cpp plan.cpp planner.cpp
            plugin_twin.cpp resource_matcher.cpp ring_runnable.cpp stage_planner.cpp stage_values.cpp storage.cpp
            texel_shape.cpp
    BELOW gpu shader workload)
