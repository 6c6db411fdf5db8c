add_executable(vkdyno vkdyno.cpp)
target_link_libraries(vkdyno PRIVATE vkdyno_ui)
set_target_properties(vkdyno PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
