find_package(Qt6 REQUIRED COMPONENTS Concurrent)
find_package(QCoro6 REQUIRED COMPONENTS Core)

vkdyno_layer(ui
    SOURCES colours.cpp file_menu.cpp main_window.cpp side_bar.cpp text.cpp
            charts/axis.cpp charts/axis_view.cpp charts/bands.cpp charts/chart_canvas.cpp charts/dot_plot.cpp charts/heat_grid.cpp
            charts/heat_map.cpp charts/histogram.cpp charts/lanes.cpp
            charts/markers.cpp charts/plot.cpp charts/plot_reader.cpp charts/point_labels.cpp charts/spans.cpp
            charts/strip.cpp charts/trace.cpp
            models/candidate_chart.cpp
            models/columns.cpp models/curve_layers.cpp models/monitor_history.cpp models/monitor_inputs.cpp
            models/monitor_layers.cpp models/monitor_stream.cpp models/option_count.cpp models/probe_curves.cpp
            models/probe_figures.cpp models/result_facts.cpp models/roofline.cpp models/row_order.cpp models/run_change.cpp
            models/run_list_model.cpp models/run_quality.cpp models/run_workload.cpp
            models/search_history.cpp models/search_layers.cpp
            models/search_parameters.cpp models/search_summaries.cpp models/settings_model.cpp
            models/stage_times.cpp models/table_model.cpp models/transpose_result.cpp
            pages/all_pages.cpp pages/candidate_panel.cpp pages/device_page.cpp pages/monitor_charts.cpp pages/monitor_page.cpp
            pages/monitor_tables.cpp pages/page.cpp pages/profile_page.cpp
            pages/result_panel.cpp pages/roofline_panel.cpp pages/rules_form.cpp
            pages/search_charts.cpp pages/search_form.cpp
            pages/search_tables.cpp pages/stream_panel.cpp pages/suite_page.cpp pages/transpose_form.cpp
            pages/transpose_page.cpp pages/tune_page.cpp pages/winner_panel.cpp
            state/background.cpp state/chosen_workload.cpp state/device_list.cpp state/file_watcher.cpp
            state/job_runner.cpp state/session.cpp
            widgets/banner.cpp widgets/cell_delegate.cpp widgets/device_picker.cpp widgets/headline.cpp
            widgets/job_progress.cpp widgets/labels.cpp widgets/number_box.cpp
            widgets/settings_editor.cpp widgets/source_highlighter.cpp
            widgets/source_panel.cpp widgets/source_view.cpp widgets/table_view.cpp widgets/workload_picker.cpp
    BELOW jobs
    USES Qt6::Charts Qt6::Concurrent
    PRECOMPILE <QtWidgets>)
set_target_properties(vkdyno_ui PROPERTIES AUTOMOC ON)
target_include_directories(vkdyno_ui PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(vkdyno_ui PUBLIC Qt6::Widgets QCoro6::Core)
vkdyno_embed(vkdyno_ui resources/icons/*.png)
