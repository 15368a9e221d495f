include(GoogleTest)

add_library(levelwire_test_support STATIC
    support/folder.cpp
    support/program.cpp
    support/stage.cpp)
target_include_directories(levelwire_test_support PUBLIC .)
target_link_libraries(levelwire_test_support PUBLIC levelwire_cli fmt::fmt GTest::gmock_main)
target_compile_definitions(levelwire_test_support PUBLIC LEVELWIRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
levelwire_compile_options(levelwire_test_support)

function(levelwire_test_program name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE levelwire_test_support)
    levelwire_compile_options(${name})
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

levelwire_test_program(levelwire_test
    cases_test.cpp
    command_line_test.cpp
    damaged_input_test.cpp
    limits_test.cpp
    model/interpreter.cpp
    model/random_level.cpp
    model_test.cpp
    payload_test.cpp
    runaway_test.cpp
    saved_files_test.cpp
    scene_test.cpp
    support/cases.cpp)

# Apart, since it replaces the global allocator.
levelwire_test_program(levelwire_allocation_test allocation_test.cpp)
