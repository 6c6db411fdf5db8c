vkdyno_layer(core
    SOURCES array.cpp error.cpp figure.cpp files.cpp image_format.cpp layout.cpp names.cpp
            record.cpp run_header.cpp scalar.cpp table.cpp units.cpp)
