levelwire_layer(inspect INSIDE scene SOURCES
    explain/drops.cpp
    explain/feeds.cpp
    explain/history.cpp
    explain/obstacles.cpp
    explain/silence.cpp
    explain/trace_feed.cpp
    explain/why.cpp
    explain/wording.cpp
    overlay.cpp
    play/actions.cpp
    play/cast.cpp
    play/playthrough.cpp
    play/questions.cpp
    play/recording.cpp
    play/replay.cpp
    play/step_files.cpp
    probe.cpp)
target_include_directories(levelwire_inspect PRIVATE .)
target_link_libraries(levelwire_inspect PRIVATE fmt::fmt)
