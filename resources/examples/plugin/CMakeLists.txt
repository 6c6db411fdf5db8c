# Builds with vkdyno, or alone against an installed one: cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.25)
project(vkdyno_affine LANGUAGES CXX)

find_path(VKDYNO_INCLUDE_DIR vkdyno/plugin.h REQUIRED)

# The shader becomes a string literal that affine.cpp includes.
file(READ affine.comp shader)
file(CONFIGURE OUTPUT affine.comp.inc CONTENT "R\"glsl(@shader@)glsl\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS affine.comp)

add_library(vkdyno_affine MODULE affine.cpp)
target_include_directories(vkdyno_affine PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${VKDYNO_INCLUDE_DIR})
target_compile_options(vkdyno_affine PRIVATE -O3 -Wall -Wextra -Wconversion)
set_target_properties(vkdyno_affine PROPERTIES CXX_VISIBILITY_PRESET hidden)
