levelwire_layer(level INSIDE routing SOURCES
    convert.cpp
    files.cpp
    geometry.cpp
    level_source.cpp
    lint/findings.cpp
    lint/lint.cpp
    lint/odd_names.cpp
    lint/pulses.cpp
    lint/start_up.cpp
    lint/values.cpp
    lint/words.cpp
    prefabs/expansion.cpp
    prefabs/flattening.cpp
    prefabs/inheritance.cpp
    prefabs/instance_scope.cpp
    prefabs/parameter_check.cpp
    prefabs/placement.cpp
    prefabs/prefab_set.cpp
    property_checks.cpp
    xml/element_reader.cpp
    xml/level_reader.cpp
    xml/prefab_reader.cpp
    xml/xml_document.cpp
    xml/xml_mender.cpp
    xml/xml_text.cpp)
target_include_directories(levelwire_level PRIVATE .)
target_link_libraries(levelwire_level PRIVATE fmt::fmt pugixml::pugixml $<BUILD_INTERFACE:FastFloat::fast_float>)
