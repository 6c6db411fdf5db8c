find_library(CSV_LIBRARY csv REQUIRED)

vkdyno_layer(core
    SOURCES array.cpp csv_file.cpp csv_reader.cpp error.cpp figure.cpp files.cpp finding_row.cpp image_format.cpp
            invalidity.cpp layout.cpp names.cpp record.cpp run_header.cpp run_label.cpp scalar.cpp table.cpp
            trial_columns.cpp units.cpp
    USES ${CSV_LIBRARY})
