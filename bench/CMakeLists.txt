# No peer may inline a sink.
set(CMAKE_UNITY_BUILD OFF)

set(peers_dir LEVELWIRE_PEERS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/peers")

set(LEVELWIRE_BENCH_SEED 1 CACHE STRING "Chooses the wiring and the events of the levels storms")

# The description of the kits, which both the generator and the benchmark need.
add_library(levelwire_kits STATIC levels/kit.cpp levels/kit_code.cpp)
target_include_directories(levelwire_kits PUBLIC .)
target_link_libraries(levelwire_kits PUBLIC fmt::fmt)
set_property(SOURCE levels/kit.cpp PROPERTY COMPILE_DEFINITIONS
    LEVELWIRE_BENCH_SEED=${LEVELWIRE_BENCH_SEED})
levelwire_compile_options(levelwire_kits)

add_executable(levelwire_bench_generate levels/generate.cpp)
target_link_libraries(levelwire_bench_generate PRIVATE levelwire_kits)
levelwire_compile_options(levelwire_bench_generate)
add_custom_command(OUTPUT generated_kits.cpp
    COMMAND levelwire_bench_generate generated_kits.cpp
    DEPENDS levelwire_bench_generate)
# The check of indentation takes long in so large a file.
set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/generated_kits.cpp PROPERTY COMPILE_OPTIONS
    -Wno-misleading-indentation)

# Objects and not an archive, so that a sink which only a module calls is linked in too.
add_library(levelwire_storms OBJECT
    ${CMAKE_CURRENT_BINARY_DIR}/generated_kits.cpp
    implementations.cpp
    levels/engine.cpp
    levels/level_storms.cpp
    levels/level_text.cpp
    levels/lua_level.cpp
    levels/wire_levelwire.cpp
    mixed_storm.cpp
    peers/dungeon.cpp
    peers/hand_written.cpp
    peers/native_levels.cpp
    rig.cpp
    sink.cpp
    storms.cpp
    wire_levelwire.cpp
    workloads.cpp)
target_link_libraries(levelwire_storms
    PUBLIC levelwire::levelwire levelwire_kits fmt::fmt Threads::Threads ${CMAKE_DL_LIBS}
    PRIVATE Boost::headers)
levelwire_compile_options(levelwire_storms)

set(modules "")
foreach(lua IN ITEMS lua luajit)
    if(TARGET peer::${lua})
        set(module levelwire_bench_${lua})
        add_library(${module} MODULE peers/${lua}.cpp)
        target_include_directories(${module} PRIVATE .)
        target_compile_definitions(${module} PRIVATE ${peers_dir})
        target_link_libraries(${module} PRIVATE peer::${lua})
        levelwire_compile_options(${module})
        # Calls into Lua and to the sinks take no detour through the PLT.
        target_compile_options(${module} PRIVATE -fno-plt)
        set_target_properties(${module} PROPERTIES CXX_VISIBILITY_PRESET hidden)

        string(TOUPPER ${lua} upper)
        set_property(SOURCE implementations.cpp APPEND PROPERTY COMPILE_DEFINITIONS
            LEVELWIRE_WITH_${upper}="$<TARGET_FILE:${module}>")
        list(APPEND modules ${module})
    endif()
endforeach()

if(TARGET peer::angelscript)
    target_sources(levelwire_storms PRIVATE peers/angelscript.cpp)
    # For this source alone, since ccache cannot share an object that is given an absolute path.
    set_property(SOURCE peers/angelscript.cpp PROPERTY COMPILE_DEFINITIONS ${peers_dir})
    target_compile_definitions(levelwire_storms PRIVATE AS_USE_NAMESPACE LEVELWIRE_WITH_ANGELSCRIPT_PEER)
    target_link_libraries(levelwire_storms PRIVATE peer::angelscript)
endif()

function(levelwire_storm_program name library)
    add_executable(${name} ${ARGN})
    # First, or the peer would run on the slower shared library that visual scripts use.
    target_link_libraries(${name} PRIVATE $<TARGET_NAME_IF_EXISTS:peer::angelscript>)
    target_link_libraries(${name} PRIVATE levelwire_storms ${library})
    levelwire_compile_options(${name})
    # The modules, and LuaJIT's FFI, find the sinks in the program.
    set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ON)
    foreach(module IN LISTS modules)
        add_dependencies(${name} ${module})
    endforeach()
endfunction()

levelwire_storm_program(levelwire_bench benchmark::benchmark load.cpp machines.cpp main.cpp saves.cpp)

if(LEVELWIRE_BUILD_TESTS)
    enable_testing()
    include(GoogleTest)
    levelwire_storm_program(levelwire_bench_test GTest::gtest_main agreement_test.cpp)
    gtest_discover_tests(levelwire_bench_test DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endif()
