levelwire_system(visual_script
    compiler/compiler.cpp
    compiler/expressions.cpp
    compiler/listing.cpp
    compiler/names.cpp
    compiler/sharing.cpp
    compiler/statements.cpp
    declarations.cpp
    graph_chart.cpp
    graph_reader.cpp
    graph_writer.cpp
    linking.cpp
    literals.cpp
    node_types.cpp)

if(LEVELWIRE_WITH_ANGELSCRIPT)
    target_sources(levelwire_components PRIVATE
        runtime/engine.cpp
        runtime/entities.cpp
        runtime/host_functions.cpp
        runtime/instance.cpp
        runtime/instance_saves.cpp
        runtime/script_type.cpp
        runtime/value_types.cpp)
    target_compile_definitions(levelwire_components PUBLIC LEVELWIRE_WITH_ANGELSCRIPT)
    target_link_libraries(levelwire_components PRIVATE $<TARGET_NAME_IF_EXISTS:Angelscript::angelscript>)
endif()
