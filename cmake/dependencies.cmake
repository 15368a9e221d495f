# Finds every dependency before it complains, so that one message names all that are missing.

list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
set(missing_libraries "")
set(missing_packages "")

macro(levelwire_find library debian_package)
    find_package(${library} ${ARGN} QUIET)
    if(NOT ${library}_FOUND)
        list(APPEND missing_libraries ${library})
        list(APPEND missing_packages ${debian_package})
    endif()
endmacro()

find_package(Threads REQUIRED)
levelwire_find(Boost libboost-dev 1.74 CONFIG)
levelwire_find(fmt libfmt-dev 9)
levelwire_find(nlohmann_json nlohmann-json3-dev 3.11)
levelwire_find(pugixml libpugixml-dev 1.13)
levelwire_find(utf8proc libutf8proc-dev)
levelwire_find(xxHash libxxhash-dev)
if(LEVELWIRE_BUILD_PROGRAM OR LEVELWIRE_BUILD_TESTS)
    levelwire_find(CLI11 libcli11-dev 2.1)
endif()
if(LEVELWIRE_BUILD_TESTS)
    levelwire_find(GTest "libgtest-dev;libgmock-dev" CONFIG)
endif()
if(LEVELWIRE_BUILD_BENCH)
    levelwire_find(benchmark libbenchmark-dev)
endif()

if(missing_libraries)
    list(JOIN missing_libraries ", " missing_libraries)
    list(JOIN missing_packages " " missing_packages)
    message(FATAL_ERROR
        "levelwire cannot find: ${missing_libraries}. On Debian or Ubuntu:\n"
        "  sudo apt-get install ${missing_packages}\n"
        "GTest and benchmark are not needed with -DLEVELWIRE_BUILD_TESTS=OFF and "
        "-DLEVELWIRE_BUILD_BENCH=OFF.")
endif()
