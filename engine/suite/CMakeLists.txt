find_library(FFTW_FLOAT_LIBRARY fftw3f REQUIRED)
file(GLOB pipelines CONFIGURE_DEPENDS */*.cpp)

vkdyno_layer(suite
    SOURCES built_ins.cpp mean_time.cpp recipes.cpp ${pipelines}
    BELOW check measure
    USES OpenMP::OpenMP_CXX ${FFTW_FLOAT_LIBRARY})
# The CPU's times are reported beside the GPU's, so its loops are vectorised.
target_compile_options(vkdyno_suite PRIVATE -O3)
add_dependencies(vkdyno_suite vkdyno_affine)
vkdyno_embed(vkdyno_suite shaders/suite/*)
