vkdyno_layer(jobs
    SOURCES catalogue.cpp chosen_workloads.cpp detect_job.cpp device_choice.cpp export.cpp job.cpp merge_job.cpp
            monitor_job.cpp probe_cache.cpp probe_job.cpp problem_tuner.cpp recorder.cpp replay_job.cpp
            result_row.cpp run_job.cpp saved_searches.cpp search_log.cpp search_settings.cpp setup.cpp starter.cpp
            suite_job.cpp transpose_job.cpp transpose_rows.cpp tune_job.cpp winner_files.cpp worker.cpp
    BELOW monitor probe report session suite transpose tune)
