find_file(LAVAPIPE_MANIFEST NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
          PATHS /usr/share/vulkan/icd.d REQUIRED)

set(test_environment
    VK_DRIVER_FILES=${LAVAPIPE_MANIFEST}
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
    VK_LAYER_SETTINGS_PATH=${CMAKE_CURRENT_SOURCE_DIR}/vk_layer_settings.txt
    QT_QPA_PLATFORM=offscreen
    RC_PARAMS=seed=1)

add_library(vkdyno_test_support STATIC support/test_main.cpp)
target_include_directories(vkdyno_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(vkdyno_test_support PUBLIC VKDYNO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(vkdyno_test_support PUBLIC vkdyno_options Qt6::Test)

# vkdyno_tests(program SOURCES ... USES libraries... [PRECOMPILE headers...])
#
# One test program. Each foo_bar_test.cpp among its sources holds the class FooBarTest, which is one CTest test.
function(vkdyno_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "SOURCES;USES;PRECOMPILE")
    add_executable(${program} ${tests_SOURCES})
    set_target_properties(${program} PROPERTIES AUTOMOC ON)
    target_compile_options(${program} PRIVATE -O0)
    target_link_libraries(${program} PRIVATE vkdyno_test_support ${tests_USES})
    target_precompile_headers(${program} PRIVATE <QTest> <filesystem> <fmt/format.h> ${tests_PRECOMPILE})
    list(FILTER tests_SOURCES INCLUDE REGEX "_test\\.cpp$")
    foreach(source ${tests_SOURCES})
        cmake_path(GET source STEM stem)
        string(REPLACE "_" ";" words ${stem})
        set(class "")
        foreach(word ${words})
            string(SUBSTRING ${word} 0 1 initial)
            string(SUBSTRING ${word} 1 -1 rest)
            string(TOUPPER ${initial} initial)
            string(APPEND class ${initial}${rest})
        endforeach()
        add_test(NAME ${class} COMMAND ${program} ${class})
        set_tests_properties(${class} PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 300)
    endforeach()
endfunction()

add_subdirectory(benchmarks)
add_subdirectory(ui)
