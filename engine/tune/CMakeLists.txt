find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(ZLIB REQUIRED)

vkdyno_layer(tune
    SOURCES bayes.cpp build_ahead.cpp candidate_pool.cpp coordinates.cpp covariance.cpp derived_values.cpp
            emit.cpp finals.cpp
            fixed_order.cpp gaussian_process.cpp importance.cpp live_evaluator.cpp portfolio.cpp recorded_csv.cpp
            recorded_json.cpp recorded_space.cpp recording.cpp scores.cpp search.cpp space.cpp strategy.cpp
            workload_space.cpp yardstick.cpp
    BELOW check measure
    USES Eigen3::Eigen ZLIB::ZLIB)
# In every build: Eigen is far too slow without optimisation, and after fmt's pragmas it does not even compile.
target_compile_options(vkdyno_tune PRIVATE -O2)
