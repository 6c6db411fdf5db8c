vkdyno_layer(monitor
    SOURCES detector.cpp monitor.cpp
    BELOW measure)
vkdyno_embed(vkdyno_monitor shaders/monitor/*)
