vkdyno_layer(transpose
    SOURCES axes.cpp banks.cpp candidates.cpp cases_file.cpp contest.cpp macros.cpp model.cpp planner.cpp stand_alone.cpp
            tiling.cpp transposition.cpp trial_runner.cpp
    BELOW tune)
vkdyno_embed(vkdyno_transpose shaders/transpose/*)
