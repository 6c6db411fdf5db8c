vkdyno_layer(tune
    SOURCES live_evaluator.cpp search.cpp space.cpp strategy.cpp
    BELOW measure)
