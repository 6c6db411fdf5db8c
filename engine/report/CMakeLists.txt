vkdyno_layer(report
    SOURCES cell_text.cpp csv_writer.cpp gbench_entries.cpp gbench_report.cpp json_report.cpp report.cpp
            run_facts.cpp subjects.cpp t4_report.cpp text_report.cpp
            charts/curve_charts.cpp charts/frame.cpp charts/prediction_charts.cpp charts/reduction.cpp
            charts/row_charts.cpp charts/run_charts.cpp charts/sample_charts.cpp charts/scale.cpp
            charts/time_charts.cpp charts/trial_charts.cpp
            html/html_report.cpp html/html_table.cpp html/markup.cpp html/svg_chart.cpp html/trust.cpp
    BELOW core
    USES ${CSV_LIBRARY})
