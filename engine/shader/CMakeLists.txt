find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
find_package(SPIRV-Tools-link REQUIRED)
find_package(glslang REQUIRED)
find_package(spirv_cross_core REQUIRED)

vkdyno_layer(shader
    SOURCES compiler_log.cpp device_features.cpp glslang_compiler.cpp placement.cpp program_compiler.cpp
            reflect.cpp shader.cpp source_files.cpp source_text.cpp specialisation.cpp spirv.cpp type_reader.cpp
            usage.cpp validation.cpp value_flow.cpp
    BELOW core
    USES glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits SPIRV-Tools-opt spirv-cross-core)
target_compile_definitions(vkdyno_shader PRIVATE SPV_ENABLE_UTILITY_CODE)

# glslang has no run-time type information, which that one check of UBSan needs.
set_source_files_properties(glslang_compiler.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr SKIP_PRECOMPILE_HEADERS ON)
