file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vkdyno_layer(check
    SOURCES ${sources}
    BELOW run
    USES OpenMP::OpenMP_CXX)
vkdyno_embed(vkdyno_check shaders/check/*)
