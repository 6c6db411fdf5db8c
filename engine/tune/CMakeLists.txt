find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(ZLIB REQUIRED)

vkdyno_layer(tune
    SOURCES build_ahead.cpp emit.cpp finals.cpp importance.cpp live_evaluator.cpp portfolio.cpp search.cpp
            workload_space.cpp
            fixed_order.cpp space.cpp strategy.cpp
            bayes.cpp candidate_pool.cpp coordinates.cpp covariance.cpp gaussian_process.cpp scores.cpp
            recorded_csv.cpp recorded_json.cpp recorded_space.cpp recording.cpp
    BELOW measure
    USES Eigen3::Eigen ZLIB::ZLIB)
