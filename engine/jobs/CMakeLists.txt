vkdyno_layer(jobs
    SOURCES export.cpp worker.cpp
    BELOW report session)
