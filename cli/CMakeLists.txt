# A library, so that the tests can run the program without starting a process.
add_library(levelwire_cli STATIC
    check/check.cpp
    check/data_parts.cpp
    check/documents.cpp
    check/project.cpp
    check/project_reader.cpp
    check/sources.cpp
    check/step_links.cpp
    check/test_files.cpp
    code_manual.cpp
    command_line.cpp
    compile.cpp
    console.cpp
    data_files.cpp
    exploration.cpp
    findings.cpp
    former_names.cpp
    function_stand_ins.cpp
    junit.cpp
    level_finder.cpp
    level_tests.cpp
    live/component_feed.cpp
    live/json_lines.cpp
    live/live_level.cpp
    live/messages.cpp
    lsp/analyser.cpp
    lsp/cursor.cpp
    lsp/declaration_index.cpp
    lsp/descriptions.cpp
    lsp/diagnostics.cpp
    lsp/hover.cpp
    lsp/navigation.cpp
    lsp/outline.cpp
    lsp/positions.cpp
    lsp/proposals.cpp
    lsp/rename.cpp
    lsp/script_proposals.cpp
    lsp/server.cpp
    lsp/symbols.cpp
    lsp/transport.cpp
    lsp/use_index.cpp
    lsp/workspace.cpp
    lsp/xml_proposals.cpp
    output_guard.cpp
    pictures/chart_dot.cpp
    pictures/diagram.cpp
    pictures/dot.cpp
    pictures/flow_order.cpp
    pictures/graphviz.cpp
    pictures/insides.cpp
    pictures/page.cpp
    pictures/page_layout.cpp
    pictures/pictures.cpp
    pictures/sheets.cpp
    pictures/slices.cpp
    pictures/timeline.cpp
    pictures/wiring.cpp
    prompt.cpp
    run.cpp
    sarif.cpp
    schema_file.cpp
    session.cpp
    stand_ins.cpp
    trace_tree.cpp
    verdicts.cpp)
target_include_directories(levelwire_cli PUBLIC .)
# The analysis uses the stock components' own readers, and schemas are read as their files are.
target_include_directories(levelwire_cli PRIVATE ${PROJECT_SOURCE_DIR}/components)
target_include_directories(levelwire_cli SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/components/generated)
foreach(system machine rules dialogue)
    string(TOUPPER ${system} upper)
    if(LEVELWIRE_WITH_${upper})
        target_sources(levelwire_cli PRIVATE check/${system}_parts.cpp)
    endif()
endforeach()
if(LEVELWIRE_WITH_ANGELSCRIPT)
    target_sources(levelwire_cli PRIVATE check/visual_script_parts.cpp)
endif()
target_link_libraries(levelwire_cli PUBLIC levelwire::levelwire levelwire_level_private
    PRIVATE levelwire_explore Boost::headers CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json
        pugixml::pugixml Threads::Threads)
target_compile_definitions(levelwire_cli PRIVATE LEVELWIRE_VERSION="${PROJECT_VERSION}")
levelwire_compile_options(levelwire_cli)

if(LEVELWIRE_WITH_EDITOR)
    target_sources(levelwire_cli PRIVATE
        edit/editor_api.cpp
        edit/level_survey.cpp
        edit/project_folder.cpp
        edit/script_vocabulary.cpp
        edit/server.cpp
        edit/system.cpp
        edit/vocabulary.cpp)
    target_include_directories(levelwire_cli SYSTEM PRIVATE ${xxHash_INCLUDE_DIR})
    target_link_libraries(levelwire_cli PRIVATE httplib::httplib $<$<PLATFORM_ID:Windows>:ws2_32>)
    if(WIN32)
        # The headers of Windows have macros with common names.
        set_source_files_properties(edit/server.cpp edit/system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
    include(GNUInstallDirs)
    file(RELATIVE_PATH to_page ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/levelwire/editor)
    set_source_files_properties(edit/server.cpp PROPERTIES
        COMPILE_DEFINITIONS LEVELWIRE_EDITOR_FROM_PROGRAM="${to_page}")
else()
    target_sources(levelwire_cli PRIVATE edit/no_editor.cpp)
endif()

# The page's files are compiled in. Its scripts become one module, so they lose their imports.
set(page_html page)
set(page_css page panels graph)
set(page_js dom level states shapes sheet chart camera stage outline timeline events inspector
    search address viewer main)
set(page_text "")
foreach(kind html css js)
    string(APPEND page_text "constexpr const char* page_${kind}[] = {\n")
    foreach(name IN LISTS page_${kind})
        set(path pictures/page/${name}.${kind})
        file(READ ${path} text)
        string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
        string(APPEND page_text "R\"page(${text})page\",\n")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    endforeach()
    string(APPEND page_text "};\n")
endforeach()
file(CONFIGURE OUTPUT generated/page_text.hpp @ONLY CONTENT "@page_text@")

# So are the manual's rows of diagnostic codes, which describe SARIF's rules.
set(code_manual ${PROJECT_SOURCE_DIR}/docs/diagnostics.md)
file(READ ${code_manual} text)
string(REGEX REPLACE "\n([^|\n]|\\| Code|\\|-)[^\n]*" "" text "\n${text}")
string(REGEX REPLACE "\n+(\\|[^\n]*)" "R\"row(\\1)row\",\n" code_rows "${text}")
file(CONFIGURE OUTPUT generated/code_rows.hpp @ONLY
    CONTENT "constexpr const char* code_rows[] = {\n@code_rows@};\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${code_manual})
target_include_directories(levelwire_cli SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_executable(levelwire_program main.cpp terminal.cpp)
set_target_properties(levelwire_program PROPERTIES OUTPUT_NAME levelwire)
target_link_libraries(levelwire_program PRIVATE levelwire_cli)
levelwire_compile_options(levelwire_program)
if(WIN32)
    target_sources(levelwire_program PRIVATE windows/console_buffer.cpp)
endif()

# The manifest makes UTF-8 the code page of arguments, paths and the environment.
if(MSVC)
    target_sources(levelwire_cli INTERFACE windows/utf8.manifest)
elseif(WIN32)
    add_library(levelwire_utf8 OBJECT windows/mingw_paths.cpp windows/utf8.rc)
    target_link_options(levelwire_cli INTERFACE LINKER:--wrap=mbrtowc)
    target_link_libraries(levelwire_cli INTERFACE $<TARGET_OBJECTS:levelwire_utf8>)
    add_dependencies(levelwire_cli levelwire_utf8)
endif()
