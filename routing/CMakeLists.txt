levelwire_layer(routing INSIDE parser operators SOURCES
    callback.cpp
    compile/analysis.cpp
    compile/compiler.cpp
    compile/link_numbers.cpp
    compile/list_writer.cpp
    compile/outline.cpp
    compile/reach.cpp
    compile/regions.cpp
    run/arrivals.cpp
    run/assembler.cpp
    run/clock.cpp
    run/code_store.cpp
    run/deliverer.cpp
    run/dispatcher.cpp
    run/due_player.cpp
    run/edits.cpp
    run/groups.cpp
    run/groups_away.cpp
    run/joint_waves.cpp
    run/linker.cpp
    run/lists.cpp
    run/loader.cpp
    run/payment_search.cpp
    run/programs.cpp
    run/repeats.cpp
    run/resumption.cpp
    run/runaway_guard.cpp
    run/scripts.cpp
    run/standing.cpp
    run/statement_state.cpp
    run/subscriptions.cpp
    run/threshold_index.cpp
    run/tracer.cpp
    run/turns.cpp
    run/wave.cpp
    run/wave_edits.cpp
    run/wave_lists.cpp
    run/wave_plan.cpp
    world/component_channels.cpp
    world/components.cpp
    world/data_pages.cpp
    world/table_memory.cpp
    world/unknown_names.cpp
    world/world.cpp)
target_include_directories(levelwire_routing PRIVATE .)
target_link_libraries(levelwire_routing PRIVATE fmt::fmt)

if(LEVELWIRE_WITH_NATIVE_CODE)
    target_sources(levelwire_routing PRIVATE native/executable_memory.cpp native/pages.cpp native/x86_64.cpp)
    target_include_directories(levelwire_routing SYSTEM PRIVATE ${Xbyak_INCLUDE_DIR})
    # Xbyak's header has macros and short names of its own, and so has that of Windows.
    set_source_files_properties(native/pages.cpp native/x86_64.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    target_sources(levelwire_routing PRIVATE native/no_native_code.cpp)
endif()
if(LEVELWIRE_COVERAGE)
    # The random levels have to run every line that writes or runs a list.
    set_source_files_properties(
        compile/list_writer.cpp compile/reach.cpp compile/regions.cpp
        run/assembler.cpp run/lists.cpp run/threshold_index.cpp run/wave_lists.cpp run/wave_plan.cpp
        PROPERTIES COMPILE_OPTIONS --coverage)
    target_link_options(levelwire_routing PUBLIC --coverage)
endif()
