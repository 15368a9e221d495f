levelwire_layer(components USES scene SOURCES
    dice.cpp
    entity.cpp
    group.cpp
    machine.cpp
    memory.cpp
    presets.cpp
    relay.cpp
    shouter.cpp
    spawner.cpp
    timer.cpp)

# The presets are compiled in, so that a game needs no file of levelwire's.
file(READ presets.prefab.xml presets)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS presets.prefab.xml)
file(CONFIGURE OUTPUT generated/presets_text.hpp @ONLY CONTENT
    "constexpr auto presets_text = R\"xml(@presets@)xml\";\n")
target_include_directories(levelwire_components SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
