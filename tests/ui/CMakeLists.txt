vkdyno_tests(test_ui
    SOURCES main.cpp made_up_monitor.cpp made_up_probe.cpp made_up_runs.cpp made_up_search.cpp
            made_up_transpose.cpp window_driver.cpp
            chart_geometry_test.cpp click_through_test.cpp device_page_test.cpp job_control_test.cpp
            monitor_page_test.cpp monitor_reading_test.cpp no_device_test.cpp plot_test.cpp probe_reading_test.cpp
            profile_page_test.cpp run_reading_test.cpp search_reading_test.cpp session_state_test.cpp
            settings_model_test.cpp suite_page_test.cpp table_view_test.cpp transpose_click_through_test.cpp
            transpose_page_test.cpp tune_page_test.cpp
    USES vkdyno_ui
    PRECOMPILE <QtWidgets>)
