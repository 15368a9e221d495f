levelwire_layer(components USES scene SOURCES
    dice.cpp
    entity.cpp
    group.cpp
    machine.cpp
    memory.cpp
    relay.cpp
    shouter.cpp
    timer.cpp)
