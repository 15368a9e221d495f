# Only the program links it, so it is no part of the installed library.
add_library(levelwire_explore STATIC
    condition_compiler.cpp
    conditions.cpp
    explore.cpp
    findings.cpp
    fingerprints.cpp
    game.cpp
    growth.cpp
    liveness.cpp
    planner.cpp
    player.cpp
    relevance.cpp
    scout.cpp
    search.cpp
    shelf.cpp
    survey.cpp
    worker.cpp)
target_include_directories(levelwire_explore PUBLIC include)
target_link_libraries(levelwire_explore PUBLIC levelwire_inspect
    PRIVATE levelwire_inspect_private fmt::fmt Threads::Threads)
levelwire_compile_options(levelwire_explore)
