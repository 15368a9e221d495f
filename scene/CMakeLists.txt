levelwire_layer(scene INSIDE routing SOURCES
    component_builder.cpp
    convert.cpp
    files.cpp
    geometry.cpp
    level_reader.cpp
    playthrough.cpp
    properties.cpp
    registry.cpp
    scene.cpp
    scene_channels.cpp
    scene_core.cpp
    schema.cpp
    signals.cpp
    types.cpp
    xml_document.cpp
    xml_mender.cpp
    xml_text.cpp)
target_link_libraries(levelwire_scene PRIVATE
    fmt::fmt pugixml::pugixml Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
