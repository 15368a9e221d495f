levelwire_layer(scene INSIDE routing SOURCES
    component_builder.cpp
    convert.cpp
    element_reader.cpp
    expansion.cpp
    files.cpp
    flattening.cpp
    geometry.cpp
    inheritance.cpp
    instance_scope.cpp
    level_reader.cpp
    parameter_check.cpp
    playthrough.cpp
    ports.cpp
    prefab_reader.cpp
    prefab_set.cpp
    properties.cpp
    registry.cpp
    scene.cpp
    scene_channels.cpp
    scene_core.cpp
    schema.cpp
    signals.cpp
    spawning.cpp
    tasks.cpp
    types.cpp
    xml_document.cpp
    xml_mender.cpp
    xml_text.cpp)
target_link_libraries(levelwire_scene PRIVATE
    fmt::fmt pugixml::pugixml Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
