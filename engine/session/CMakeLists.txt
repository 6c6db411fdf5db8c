find_package(simdjson REQUIRED)

vkdyno_layer(session
    SOURCES database.cpp record_codec.cpp session_editor.cpp session_follower.cpp session_reader.cpp
            session_writer.cpp
    BELOW core
    USES Qt6::Sql Threads::Threads simdjson::simdjson)
