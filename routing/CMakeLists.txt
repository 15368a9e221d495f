levelwire_layer(routing INSIDE parser operators SOURCES
    analysis.cpp
    arrivals.cpp
    callback.cpp
    channels.cpp
    clock.cpp
    compiler.cpp
    courier.cpp
    endpoint.cpp
    fast_path/fan.cpp
    fast_path/fusion.cpp
    fast_path/instruction_lists.cpp
    fast_path/list_store.cpp
    fast_path/list_writer.cpp
    fast_path/reach.cpp
    fast_path/regions.cpp
    fast_path/steps.cpp
    fast_path/threshold_index.cpp
    group_pipes.cpp
    joint_waves.cpp
    late_links.cpp
    linker.cpp
    loader.cpp
    newcomers.cpp
    output.cpp
    resumption.cpp
    router.cpp
    runaway_guard.cpp
    script.cpp
    sender.cpp
    standing.cpp
    statement_state.cpp
    tracer.cpp
    wave.cpp)
target_include_directories(levelwire_routing PRIVATE .)
target_link_libraries(levelwire_routing PRIVATE fmt::fmt)
if(LEVELWIRE_COVERAGE)
    file(GLOB fast_path_sources fast_path/*.cpp)
    set_source_files_properties(${fast_path_sources} PROPERTIES COMPILE_OPTIONS --coverage)
    target_link_options(levelwire_routing PUBLIC --coverage)
endif()
