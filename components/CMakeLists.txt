levelwire_layer(components USES scene SOURCES
    memory.cpp
    relay.cpp
    shouter.cpp)
