add_executable(vkdyno-clock-trap clock_trap.cpp)
target_link_libraries(vkdyno-clock-trap PRIVATE vkdyno_jobs)
