# Finds every dependency before it complains, so that one message names all that are missing.

# An engine that builds levelwire may have find modules with the same names, which define other
# targets. This holds only in levelwire's folders.
set(CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
set(missing_libraries "")
set(missing_packages "")

macro(levelwire_find library debian_package)
    find_package(${library} ${ARGN} QUIET)
    if(NOT ${library}_FOUND)
        list(APPEND missing_libraries ${library})
        list(APPEND missing_packages ${debian_package})
    endif()
endmacro()

# A language that the benchmark compares levelwire with, as the target peer::NAME. The benchmark does
# without one that is missing. The further arguments are its libraries.
function(levelwire_find_peer name debian_package header_folder header)
    find_path(LEVELWIRE_${name}_INCLUDE ${header_folder}/${header})
    set(found ${LEVELWIRE_${name}_INCLUDE})
    foreach(library IN LISTS ARGN)
        find_library(LEVELWIRE_${library}_LIBRARY ${library})
        list(APPEND found ${LEVELWIRE_${library}_LIBRARY})
    endforeach()
    if(found MATCHES "-NOTFOUND")
        set(missing_peers ${missing_peers} ${debian_package} PARENT_SCOPE)
        return()
    endif()
    list(POP_FRONT found include)
    add_library(peer::${name} INTERFACE IMPORTED)
    target_include_directories(peer::${name} INTERFACE ${include}/${header_folder})
    target_link_libraries(peer::${name} INTERFACE ${found})
endfunction()

find_package(Threads REQUIRED)
levelwire_find(Boost libboost-dev 1.74 CONFIG)
# Older versions derive from `std::unary_function`, which libc++ no longer has.
if(Boost_VERSION VERSION_LESS 1.81 AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
    add_compile_definitions(BOOST_NO_CXX98_FUNCTION_BASE)
endif()
levelwire_find(FastFloat libfast-float-dev CONFIG)
levelwire_find(fmt libfmt-dev 9)
levelwire_find(Highway libhwy-dev)
levelwire_find(nlohmann_json nlohmann-json3-dev 3.11)
levelwire_find(pugixml libpugixml-dev 1.13)
levelwire_find(utf8proc libutf8proc-dev)
levelwire_find(xxHash libxxhash-dev)
if(LEVELWIRE_WITH_NATIVE_CODE)
    levelwire_find(Xbyak libxbyak-dev)
endif()
if(LEVELWIRE_WITH_ANGELSCRIPT)
    levelwire_find(Angelscript angelscript-dev)
endif()
if(LEVELWIRE_BUILD_PROGRAM OR LEVELWIRE_BUILD_TESTS)
    levelwire_find(CLI11 libcli11-dev 2.1)
    if(LEVELWIRE_WITH_EDITOR)
        levelwire_find(httplib "libcpp-httplib-dev;pkgconf")
    endif()
endif()
if(LEVELWIRE_BUILD_TESTS)
    levelwire_find(GTest "libgtest-dev;libgmock-dev" CONFIG)
endif()
if(LEVELWIRE_BUILD_BENCH)
    levelwire_find(benchmark libbenchmark-dev)

    set(missing_peers "")
    levelwire_find_peer(lua liblua5.4-dev lua5.4 lua.hpp lua5.4)
    levelwire_find_peer(luajit libluajit-5.1-dev luajit-2.1 luajit.h luajit-5.1)
    # The archives, which run a tenth faster than the shared libraries.
    levelwire_find_peer(angelscript angelscript-dev angelscript scriptstdstring.h
        libangelscript-addon.a libangelscript.a)
    if(missing_peers)
        list(JOIN missing_peers " " missing_peers)
        message(STATUS "The benchmark leaves out the peers in these Debian packages: ${missing_peers}")
    endif()
endif()

if(missing_libraries)
    list(JOIN missing_libraries ", " missing_libraries)
    list(JOIN missing_packages " " missing_packages)
    message(FATAL_ERROR
        "levelwire cannot find: ${missing_libraries}. On Debian or Ubuntu:\n"
        "  sudo apt-get install ${missing_packages}\n"
        "GTest and benchmark are not needed with -DLEVELWIRE_BUILD_TESTS=OFF and "
        "-DLEVELWIRE_BUILD_BENCH=OFF, nor Angelscript with -DLEVELWIRE_WITH_ANGELSCRIPT=OFF, "
        "nor httplib with -DLEVELWIRE_WITH_EDITOR=OFF.")
endif()
