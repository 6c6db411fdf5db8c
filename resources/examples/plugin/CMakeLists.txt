# The shader becomes a string literal that affine.cpp includes.
file(READ affine.comp shader)
file(CONFIGURE OUTPUT affine.comp.inc CONTENT "R\"glsl(@shader@)glsl\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS affine.comp)

add_library(vkdyno_affine MODULE affine.cpp)
target_include_directories(vkdyno_affine PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(vkdyno_affine PRIVATE -O3 -Wall -Wextra -Wconversion)
target_link_libraries(vkdyno_affine PRIVATE vkdyno_plugin_interface)
set_target_properties(vkdyno_affine PROPERTIES CXX_VISIBILITY_PRESET hidden
                                               LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/vkdyno)
install(TARGETS vkdyno_affine LIBRARY DESTINATION lib/vkdyno)
