find_package(cereal REQUIRED)
find_package(simdjson REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
vkdyno_layer(jobs
    SOURCES ${sources}
    BELOW monitor probe report session suite transpose tune
    USES cereal::cereal simdjson::simdjson)
