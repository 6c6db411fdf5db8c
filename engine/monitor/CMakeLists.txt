vkdyno_layer(monitor
    SOURCES detector.cpp
            auto_tune.cpp chronicle.cpp device_watch.cpp monitor.cpp sentences.cpp stream_gauges.cpp
    BELOW tune)
vkdyno_embed(vkdyno_monitor shaders/monitor/*)
