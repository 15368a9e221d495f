levelwire_layer(components USES inspect SOURCES
    autosave.cpp
    dice.cpp
    entity.cpp
    group.cpp
    inventory.cpp
    kit/alarm.cpp
    kit/dependents.cpp
    kit/element.cpp
    kit/health.cpp
    kit/json_tree.cpp
    kit/messages.cpp
    kit/quantity.cpp
    kit/sum.cpp
    kit/workload.cpp
    memory.cpp
    presets.cpp
    relay.cpp
    sequence/player.cpp
    sequence/player_saves.cpp
    sequence/sequence_type.cpp
    sequence/steps.cpp
    shouter.cpp
    slice.cpp
    spawner.cpp
    timer.cpp
    toll.cpp)
target_include_directories(levelwire_components PRIVATE .)
target_include_directories(levelwire_components SYSTEM PRIVATE ${xxHash_INCLUDE_DIR})
target_link_libraries(levelwire_components PRIVATE
    fmt::fmt $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# Called from the folder of a system that can be left out.
function(levelwire_system name)
    string(TOUPPER ${name} upper)
    target_sources(levelwire_components PRIVATE ${ARGN}
        PUBLIC FILE_SET HEADERS BASE_DIRS include FILES include/levelwire/${name}.hpp)
    target_compile_definitions(levelwire_components PUBLIC LEVELWIRE_WITH_${upper})
endfunction()

foreach(system machine rules dialogue visual_script)
    string(TOUPPER ${system} upper)
    if(LEVELWIRE_WITH_${upper})
        add_subdirectory(${system})
    endif()
endforeach()

# The presets are compiled in, so that a game needs no file of levelwire's.
file(READ presets.prefab.xml presets)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS presets.prefab.xml)
file(CONFIGURE OUTPUT generated/presets_text.hpp @ONLY CONTENT
    "constexpr auto presets_text = R\"xml(@presets@)xml\";\n")
target_include_directories(levelwire_components SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
