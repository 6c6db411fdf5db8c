vkdyno_layer(report
    SOURCES cell_text.cpp csv_writer.cpp json_report.cpp report.cpp t4_report.cpp text_report.cpp
    BELOW core
    USES ${CSV_LIBRARY})
