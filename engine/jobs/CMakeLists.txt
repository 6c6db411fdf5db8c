vkdyno_layer(jobs
    SOURCES catalogue.cpp chosen_workloads.cpp export.cpp job.cpp monitor_job.cpp probe_cache.cpp probe_job.cpp
            recorder.cpp run_job.cpp setup.cpp starter.cpp suite_job.cpp tune_job.cpp worker.cpp
    BELOW monitor probe report session suite tune)
