vkdyno_layer(monitor
    SOURCES auto_tune.cpp chronicle.cpp detector.cpp device_watch.cpp live_changes.cpp log_times.cpp monitor.cpp
            offline_changes.cpp recorded_series.cpp segmentation.cpp sentences.cpp stream_gauges.cpp
    BELOW tune)
vkdyno_embed(vkdyno_monitor shaders/monitor/*)
