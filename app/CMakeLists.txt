find_package(CLI11 REQUIRED)

add_library(vkdyno_cli STATIC cli/arguments.cpp cli/console.cpp cli/output_path.cpp cli/perform.cpp)
target_include_directories(vkdyno_cli PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(vkdyno_cli PUBLIC vkdyno_jobs PRIVATE CLI11::CLI11)

add_executable(vkdyno-cli vkdyno_cli.cpp)
set_target_properties(vkdyno-cli PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(vkdyno-cli PRIVATE vkdyno_cli)

include(desktop.cmake)

# The programs look for the examples and the sample session beside their own folder, in the build tree as in
# an archive.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/vkdyno)
foreach(folder examples sessions)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/${folder} ${PROJECT_BINARY_DIR}/share/vkdyno/${folder} SYMBOLIC)
endforeach()
