add_executable(vkdyno-clock-trap clock_trap.cpp)
target_link_libraries(vkdyno-clock-trap PRIVATE vkdyno_jobs)

add_executable(vkdyno-detector-speed detector_speed.cpp)
target_link_libraries(vkdyno-detector-speed PRIVATE vkdyno_jobs)
