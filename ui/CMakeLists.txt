find_package(Qt6 REQUIRED COMPONENTS Concurrent Svg)
find_package(QCoro6 REQUIRED COMPONENTS Core)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
vkdyno_layer(ui
    SOURCES ${sources}
    BELOW jobs
    USES Qt6::Charts Qt6::Concurrent $<LINK_ONLY:Qt6::Svg>
    PRECOMPILE <QtWidgets>)
set_target_properties(vkdyno_ui PROPERTIES AUTOMOC ON)
target_include_directories(vkdyno_ui PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(vkdyno_ui PUBLIC Qt6::Widgets QCoro6::Core)
vkdyno_embed(vkdyno_ui resources/icons/*.png)
