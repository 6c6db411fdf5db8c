vkdyno_layer(run
    SOURCES data_planner.cpp device_fit.cpp gpu_runnable.cpp input_cache.cpp name_ledger.cpp plan.cpp planner.cpp
            resource_matcher.cpp stage_planner.cpp stage_values.cpp storage.cpp texel_shape.cpp
    BELOW gpu shader workload)
