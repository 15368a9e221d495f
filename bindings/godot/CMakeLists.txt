# A project of its own, since it needs Godot. It makes addons/levelwire in its build folder.
cmake_minimum_required(VERSION 3.25)
project(levelwire_godot CXX)

find_program(GODOT NAMES godot godot4 REQUIRED DOC "Godot 4.6, which writes the interface's header")
find_library(LEVELWIRE_LIBRARY levelwire HINTS ${PROJECT_SOURCE_DIR}/../../build REQUIRED
    DOC "liblevelwire.so, from the target levelwire_c")

add_library(levelwire::c SHARED IMPORTED)
set_target_properties(levelwire::c PROPERTIES IMPORTED_LOCATION ${LEVELWIRE_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/../c/include)

set(interface ${PROJECT_BINARY_DIR}/interface)
file(MAKE_DIRECTORY ${interface})
add_custom_command(OUTPUT ${interface}/gdextension_interface.h DEPENDS ${GODOT}
    COMMAND ${GODOT} --headless --quiet --dump-gdextension-interface WORKING_DIRECTORY ${interface})

set(addon ${PROJECT_BINARY_DIR}/addons/levelwire)
add_library(levelwire_godot MODULE ${interface}/gdextension_interface.h
    class_builder.cpp connection.cpp engine.cpp extension.cpp files.cpp freed_nodes.cpp inputs.cpp level.cpp
    level_node.cpp listeners.cpp log.cpp members.cpp node_names.cpp node_types.cpp nodes.cpp payloads.cpp
    saved_properties.cpp variant.cpp)
target_compile_features(levelwire_godot PRIVATE cxx_std_20)
target_compile_options(levelwire_godot PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wshadow
    # GCC 12 finds overlaps inside std::string that are not there.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
target_include_directories(levelwire_godot SYSTEM PRIVATE ${interface})
target_link_libraries(levelwire_godot PRIVATE levelwire::c)
target_link_options(levelwire_godot PRIVATE LINKER:--no-undefined)
set_target_properties(levelwire_godot PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${addon} CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)

# The loader asks for the library by its name without the patch number.
file(REAL_PATH ${LEVELWIRE_LIBRARY} library)
cmake_path(GET library STEM LAST_ONLY library_name)
configure_file(${library} ${addon}/${library_name} COPYONLY)
configure_file(levelwire.gdextension.in ${addon}/levelwire.gdextension @ONLY)
