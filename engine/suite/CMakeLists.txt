vkdyno_layer(suite
    SOURCES buffer_pipeline.cpp built_ins.cpp
    BELOW measure
    USES OpenMP::OpenMP_CXX)
vkdyno_embed(vkdyno_suite shaders/suite/*)
