# The tests link these objects, so that the sanitizers see into them.
add_library(levelwire_c_objects OBJECT channels.cpp host.cpp levels.cpp scenes.cpp stock.cpp thread_texts.cpp
    types.cpp values.cpp)
set_target_properties(levelwire_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(levelwire_c_objects PUBLIC include)
target_link_libraries(levelwire_c_objects PUBLIC levelwire::levelwire)
target_compile_definitions(levelwire_c_objects PRIVATE LEVELWIRE_BUILDS_DLL LEVELWIRE_VERSION="${PROJECT_VERSION}")
levelwire_compile_options(levelwire_c_objects)

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR EMSCRIPTEN)
    return()
endif()

add_library(levelwire_c SHARED)
add_library(levelwire::c ALIAS levelwire_c)
target_sources(levelwire_c PUBLIC FILE_SET HEADERS BASE_DIRS include FILES include/levelwire/levelwire.h)
target_link_libraries(levelwire_c PRIVATE $<BUILD_INTERFACE:levelwire_c_objects>)
set_target_properties(levelwire_c PROPERTIES OUTPUT_NAME levelwire EXPORT_NAME c VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# An engine may have its own copy of fmt or pugixml, so nothing but the C functions is exported.
if(APPLE)
    target_link_options(levelwire_c PRIVATE LINKER:-exported_symbol,_lw_*)
elseif(WIN32)
    # GCC forgets the header's `dllexport` for a function that is defined in a namespace.
    file(READ include/levelwire/levelwire.h header)
    string(REGEX MATCHALL "\nLW_API [^(]+" exports "${header}")
    list(TRANSFORM exports REPLACE ".*[ *\n]" "")
    list(JOIN exports "\n" exports)
    file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\n${exports}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/levelwire/levelwire.h)
    target_sources(levelwire_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
else()
    target_link_options(levelwire_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--no-undefined
        LINKER:--gc-sections)
    set_property(TARGET levelwire_c PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

# With AngelScript inside it, a game ships one library less. Debian 12's shared one also asks for an
# executable stack, which newer systems refuse to a library that is loaded as a plug-in.
if(LEVELWIRE_WITH_ANGELSCRIPT AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    find_library(LEVELWIRE_ANGELSCRIPT_ARCHIVE libangelscript.a)
    set(with_archive "LINKER:--whole-archive,${LEVELWIRE_ANGELSCRIPT_ARCHIVE},--no-whole-archive,-z,noexecstack")
    include(CheckLinkerFlag)
    check_linker_flag(CXX "-shared;${with_archive}" LEVELWIRE_CAN_EMBED_ANGELSCRIPT)
    if(LEVELWIRE_CAN_EMBED_ANGELSCRIPT)
        target_link_options(levelwire_c PRIVATE ${with_archive} LINKER:--as-needed)
    endif()
endif()
