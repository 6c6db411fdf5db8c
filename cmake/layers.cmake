# How every target of the project is compiled, and how the engine's layers are declared.

add_library(vkdyno_options INTERFACE)
target_compile_options(vkdyno_options INTERFACE -Wall -Wextra -Wconversion -Wno-sign-conversion
                                                -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 raises these falsely inside std::string.
    target_compile_options(vkdyno_options INTERFACE -Wno-array-bounds -Wno-restrict -Wno-stringop-overflow)
endif()
target_compile_definitions(vkdyno_options INTERFACE QT_NO_KEYWORDS VKDYNO_VERSION="${PROJECT_VERSION}")
target_link_libraries(vkdyno_options INTERFACE Qt6::Core fmt::fmt)

# vkdyno_layer(name SOURCES ... [BELOW layers...] [USES libraries...] [PRECOMPILE headers...])
#
# The static library vkdyno_<name>. It sees only the layers listed under BELOW; the libraries under USES
# stay private to it.
function(vkdyno_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;BELOW;USES;PRECOMPILE")
    set(target vkdyno_${name})
    list(TRANSFORM layer_BELOW PREPEND vkdyno_)
    add_library(${target} STATIC ${layer_SOURCES})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/engine)
    target_link_libraries(${target} PUBLIC vkdyno_options ${layer_BELOW} PRIVATE ${layer_USES})
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <memory>
                              <optional> <variant> <vector> <fmt/format.h> ${layer_PRECOMPILE})
    set_property(GLOBAL APPEND PROPERTY VKDYNO_LAYERS ${target})
endfunction()

# Embeds the files that match the patterns; each is then readable as ":/" + its path in the project.
function(vkdyno_embed target)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    qt_add_resources(${target} ${target}_files PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${files})
endfunction()
