set(lavapipe_names lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json)
find_file(SYSTEM_LAVAPIPE NAMES ${lavapipe_names} PATHS /usr/share/vulkan/icd.d REQUIRED)
find_file(SDK_LAVAPIPE NAMES ${lavapipe_names} PATHS ${VKDYNO_SDK}/share/vulkan/icd.d NO_DEFAULT_PATH)

# Newer layers warn of the names that Debian 12's needs. That one takes a copy from the general layout for slow.
set(layer_settings "validate_sync = true" "check_shaders_caching = false" "report_flags = error,warn,perf")
if(Vulkan_VERSION VERSION_LESS 1.4)
    set(layer_settings
        "enables = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT,VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT"
        "disables = VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT" "report_flags = error,warn")
    set(old_layer OLD_VALIDATION_LAYER=1)
endif()
list(TRANSFORM layer_settings PREPEND khronos_validation.)
list(JOIN layer_settings "\n" layer_settings)
configure_file(support/vk_layer_settings.txt vk_layer_settings.txt @ONLY)

set(test_environment
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
    VK_LAYER_SETTINGS_PATH=${CMAKE_CURRENT_BINARY_DIR}/vk_layer_settings.txt
    QT_QPA_PLATFORM=offscreen
    XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache
    LOCPATH=${CMAKE_CURRENT_BINARY_DIR}/locales
    RC_PARAMS=seed=1
    ${old_layer})

# With the SDK's lavapipe every test runs on that, and those that drive the device hardest run on the system's too.
set(lavapipe ${SYSTEM_LAVAPIPE})
set(on_both_lavapipes "/tests/(compile|execute|gpu|spirv)/|/(capture|checks|counts|trace|device_faults|every_row|examples|guessed_addresses|hazards|monitor|planted_hazards)_test")
# Two limit the size of files, and the SDK's lavapipe keeps its memory in one. Probing its matrices as a GPU's takes long.
set(on_system_lavapipe "/(output_files|unwritable_session|simulated_clocks)_test")
if(SDK_LAVAPIPE)
    set(lavapipe ${SDK_LAVAPIPE})
    # The layer's own manifest leaves its folder to the system's search path, where the system's layer lies.
    file(READ ${VKDYNO_SDK}/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json manifest)
    string(REPLACE "\"libVkLayer" "\"${VKDYNO_SDK}/lib/libVkLayer" manifest "${manifest}")
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/layers/validation.json "${manifest}")
    list(APPEND test_environment VK_LAYER_PATH=${CMAKE_CURRENT_BINARY_DIR}/layers)
endif()

set(test_seconds 300)
if(CMAKE_CXX_FLAGS MATCHES -fsanitize=)
    set(test_seconds 1200)
endif()

# One writes numbers with a comma; in the other, the lower case of I is not i.
foreach(locale de_DE tr_TR)
    add_custom_command(OUTPUT locales/${locale}.UTF-8/LC_NUMERIC
                       COMMAND localedef -i ${locale} -f UTF-8 locales/${locale}.UTF-8)
    list(APPEND locales locales/${locale}.UTF-8/LC_NUMERIC)
endforeach()
add_custom_target(test_locales DEPENDS ${locales})

add_library(vkdyno_test_support STATIC support/test_main.cpp)
target_include_directories(vkdyno_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(vkdyno_test_support PUBLIC VKDYNO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(vkdyno_test_support PUBLIC vkdyno_options Qt6::Test)

function(vkdyno_test name program class driver)
    add_test(NAME ${name} COMMAND ${program} ${class})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_environment};VK_DRIVER_FILES=${driver};${ARGN}"
                                            TIMEOUT ${test_seconds} LABELS ${program})
endfunction()

# vkdyno_tests(program SOURCES ... USES libraries...)
#
# One test program. Each foo_bar_test.cpp among its sources holds the class FooBarTest, which is one CTest test.
function(vkdyno_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "SOURCES;USES")
    add_executable(${program} ${tests_SOURCES})
    # Qt 6.4's moc cannot parse GCC 12's <concepts>, so it is told that it has seen it.
    set_target_properties(${program} PROPERTIES AUTOMOC ON AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
    # Like the real programs, it finds the example plug-in in ../lib.
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_compile_options(${program} PRIVATE -O0)
    target_link_libraries(${program} PRIVATE vkdyno_test_support ${tests_USES})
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
        if(source MATCHES "${on_system_lavapipe}")
            vkdyno_test(${class} ${program} ${class} ${SYSTEM_LAVAPIPE})
        else()
            vkdyno_test(${class} ${program} ${class} ${lavapipe})
        endif()
        if(SDK_LAVAPIPE AND source MATCHES "${on_both_lavapipes}")
            vkdyno_test(${class}OnSystemDriver ${program} ${class} ${SYSTEM_LAVAPIPE})
        endif()
    endforeach()
endfunction()

find_package(rapidcheck REQUIRED)
find_package(ZLIB REQUIRED)
add_library(vkdyno_test_jobs STATIC support/sample.cpp support/workloads.cpp)
target_link_libraries(vkdyno_test_jobs PUBLIC vkdyno_test_support vkdyno_commands)

add_subdirectory(support/fault_layer)
add_subdirectory(support/traced_program)

file(GLOB pipeline_tests CONFIGURE_DEPENDS pipelines/*.cpp)
vkdyno_tests(test_pipelines SOURCES support/headless_main.cpp ${pipeline_tests} USES vkdyno_test_jobs ${FFTW_FLOAT_LIBRARY})
add_dependencies(test_pipelines vkdyno-cli test_fault_layer)
# Lavapipe's shader cache ignores the width.
foreach(lanes 4 16)
    math(EXPR bits "32 * ${lanes}")
    vkdyno_test(OtherMakersTestWith${lanes}Lanes test_pipelines OtherMakersTest ${lavapipe} LP_NATIVE_VECTOR_WIDTH=${bits}
                MESA_SHADER_CACHE_DISABLE=true)
endforeach()
add_subdirectory(pipelines/plugins)

file(GLOB engine_tests CONFIGURE_DEPENDS */*.cpp commands/*/*.cpp)
list(FILTER engine_tests EXCLUDE REGEX "/(benchmarks|fuzz|pipelines|support|ui)/[^/]*$")
vkdyno_tests(test_engine
    SOURCES support/headless_main.cpp support/programs.cpp ../engine/layer/capture/shader_use.cpp ${engine_tests}
    USES vkdyno_test_jobs vkdyno_cli Qt6::Sql rapidcheck ZLIB::ZLIB)
target_compile_definitions(test_engine PRIVATE VKDYNO_CLI="$<TARGET_FILE:vkdyno-cli>")
add_dependencies(test_engine vkdyno-cli test_fault_layer test_locales traced-program ripples)

# Each layer is linked whole with only the layers below it, so a call upwards fails the build.
get_property(layers GLOBAL PROPERTY VKDYNO_LAYERS)
foreach(layer ${layers})
    add_library(${layer}_alone MODULE $<TARGET_OBJECTS:${layer}>)
    target_link_libraries(${layer}_alone PRIVATE ${layer})
    target_link_options(${layer}_alone PRIVATE -Wl,--no-undefined)
    set_target_properties(${layer}_alone PROPERTIES LINKER_LANGUAGE CXX)
endforeach()

# If it fails, run ./dev manual.
add_test(NAME ReferenceIsCurrent COMMAND diff ${PROJECT_SOURCE_DIR}/docs/reference.md ${PROJECT_BINARY_DIR}/app/reference/reference.md)

add_subdirectory(benchmarks)
add_subdirectory(fuzz)
add_subdirectory(ui)

add_library(test_keep_loaded OBJECT support/keep_loaded.cpp)
if(CMAKE_CXX_FLAGS MATCHES -fsanitize=)
    foreach(program vkdyno vkdyno-cli test_engine test_pipelines test_ui traced-program ripples)
        target_link_libraries(${program} PRIVATE test_keep_loaded)
    endforeach()
endif()

add_library(test_plain_clone OBJECT EXCLUDE_FROM_ALL support/plain_clone.cpp)
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
    target_link_libraries(test_engine PRIVATE test_plain_clone)
    target_link_libraries(vkdyno-cli PRIVATE test_plain_clone)
endif()
