levelwire_layer(routing INSIDE parser operators SOURCES
    analysis.cpp
    callback.cpp
    channels.cpp
    clock.cpp
    compiler.cpp
    courier.cpp
    fast_path.cpp
    instruction_lists.cpp
    list_writer.cpp
    linker.cpp
    router.cpp
    runaway_guard.cpp
    script.cpp
    start_up.cpp
    wave.cpp)
target_link_libraries(levelwire_routing PRIVATE fmt::fmt $<BUILD_INTERFACE:Boost::headers>)
target_link_libraries(levelwire_routing_private INTERFACE Boost::headers)
