levelwire_layer(scene INSIDE routing SOURCES
    convert.cpp
    files.cpp
    level_loader.cpp
    level_reader.cpp
    playthrough.cpp
    properties.cpp
    registry.cpp
    scene.cpp
    scene_core.cpp
    signals.cpp
    types.cpp
    xml_document.cpp
    xml_mender.cpp
    xml_text.cpp)
target_link_libraries(levelwire_scene PRIVATE fmt::fmt pugixml::pugixml)
