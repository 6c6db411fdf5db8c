find_package(ZLIB REQUIRED)

vkdyno_layer(tune
    SOURCES build_ahead.cpp emit.cpp finals.cpp importance.cpp live_evaluator.cpp portfolio.cpp search.cpp
            workload_space.cpp
            fixed_order.cpp space.cpp strategy.cpp
            recorded_csv.cpp recorded_json.cpp recorded_space.cpp recording.cpp
    BELOW measure
    USES ZLIB::ZLIB)
