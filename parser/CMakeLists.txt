levelwire_layer(parser SOURCES
    characters.cpp
    grammar.cpp
    moves_reader.cpp
    playthrough_reader.cpp
    render.cpp
    report.cpp
    source.cpp
    spelling.cpp
    suggestion.cpp
    syntax_errors.cpp
    tokens.cpp
    tree_builder.cpp)
target_link_libraries(levelwire_parser PRIVATE
    $<BUILD_INTERFACE:Boost::headers> fmt::fmt utf8proc::utf8proc)
# The names of its rules are common words, which other files use for variables.
set_source_files_properties(grammar.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
