include(GoogleTest)

# In a unity build `__FILE__` is absolute, which would keep ccache from sharing tests between clones.
if(NOT MSVC)
    add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
endif()

# A German locale of the tests' own, so that the system need not have one.
set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
add_custom_command(OUTPUT ${locales}/de_DE.UTF-8/LC_NUMERIC
    COMMAND ${CMAKE_COMMAND} -E make_directory ${locales}
    COMMAND localedef -i de_DE -f UTF-8 ${locales}/de_DE.UTF-8)
add_custom_target(levelwire_locales DEPENDS ${locales}/de_DE.UTF-8/LC_NUMERIC)

add_library(levelwire_test_support STATIC
    support/cases.cpp
    support/folder.cpp
    support/paths.cpp
    support/program.cpp
    support/stage.cpp)
target_include_directories(levelwire_test_support PUBLIC .)
target_link_libraries(levelwire_test_support PUBLIC levelwire_cli fmt::fmt)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "LEVELWIRE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";LEVELWIRE_LOCALES=\"${locales}\"")
levelwire_compile_options(levelwire_test_support)

function(levelwire_test_program name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE levelwire_test_support GTest::gmock_main)
    levelwire_compile_options(${name})
    if(LEVELWIRE_COVERAGE AND name STREQUAL levelwire_test)
        # Under the sanitizers this program takes longer to start than most of its tests take to run.
        foreach(shard RANGE 7)
            add_test(NAME Shard.${shard} COMMAND ${name} --gtest_brief=1)
            set_tests_properties(Shard.${shard} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=8;GTEST_SHARD_INDEX=${shard}")
        endforeach()
    else()
        gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
    endif()
endfunction()

# What `./dev ports` runs on other platforms.
add_executable(levelwire_port_test EXCLUDE_FROM_ALL cases_test.cpp maths_test.cpp released_saves_test.cpp)
target_link_libraries(levelwire_port_test PRIVATE levelwire_test_support GTest::gmock_main)
levelwire_compile_options(levelwire_port_test)
add_executable(levelwire_checksums ports/checksums.cpp)
target_link_libraries(levelwire_checksums PRIVATE levelwire_cli fmt::fmt)
levelwire_compile_options(levelwire_checksums)
if(NOT LEVELWIRE_WITH_EDITOR)
    return()
endif()

# Every test of this folder, except those that have a program of their own below.
file(GLOB main_tests CONFIGURE_DEPENDS *_test.cpp sync/*.cpp visual_script/*.cpp)
list(FILTER main_tests EXCLUDE REGEX "/(allocation|memory|model|out_of_memory|random_saves|thread)_test.cpp$")
if(NOT LEVELWIRE_WITH_NATIVE_CODE OR NOT CMAKE_SYSTEM_NAME MATCHES "Linux|Windows")
    list(FILTER main_tests EXCLUDE REGEX "/native_code_test.cpp$")
endif()
levelwire_test_program(levelwire_test ${main_tests})
target_link_libraries(levelwire_test PRIVATE levelwire_c_objects Boost::headers nlohmann_json::nlohmann_json pugixml::pugixml)
if(WIN32)
    # The headers of Windows have macros with common names.
    set_source_files_properties(native_code_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    add_dependencies(levelwire_test levelwire_locales)
endif()
# Reading and optimising GoogleTest's macros takes far longer than running them.
target_precompile_headers(levelwire_test PRIVATE <fmt/format.h> <gmock/gmock.h>)
if(NOT MSVC)
    target_compile_options(levelwire_test PRIVATE $<IF:$<CONFIG:Debug>,-O0,-O1>)
endif()

add_library(levelwire_fuzz_targets STATIC
    fuzz/request_targets.cpp
    fuzz/targets.cpp
    fuzz/tool_targets.cpp
    fuzz/workout.cpp
    model/arithmetic.cpp
    model/comparison.cpp
    model/components.cpp
    model/interpreter.cpp
    model/links.cpp
    model/random_level.cpp
    model/random_script.cpp
    model/script_writer.cpp
    model/steps.cpp
    model/waves.cpp)
target_link_libraries(levelwire_fuzz_targets PUBLIC levelwire_test_support PRIVATE nlohmann_json::nlohmann_json)
levelwire_compile_options(levelwire_fuzz_targets)

# Apart, since it runs long enough to be worth optimising, down to the templates it shares.
levelwire_test_program(levelwire_model_test explore/known_answers_test.cpp explore/naive_search.cpp
    explore/random_game.cpp fuzz/kept_inputs_test.cpp model_test.cpp random_saves_test.cpp)
target_link_libraries(levelwire_model_test PRIVATE levelwire_fuzz_targets nlohmann_json::nlohmann_json)

# Any compiler can check it, but only Clang has libFuzzer to link it with.
add_executable(levelwire_fuzz fuzz/json_mutator.cpp fuzz/main.cpp)
target_link_libraries(levelwire_fuzz PRIVATE levelwire_fuzz_targets nlohmann_json::nlohmann_json)
target_link_options(levelwire_fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(levelwire_fuzz PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${LEVELWIRE_COVERAGE}>>)
levelwire_compile_options(levelwire_fuzz)

# Apart, so that TSan need not build the rest.
add_executable(levelwire_thread_test thread_test.cpp)
target_link_libraries(levelwire_thread_test PRIVATE
    levelwire::levelwire Angelscript::angelscript GTest::gtest_main Threads::Threads)
levelwire_compile_options(levelwire_thread_test)
gtest_discover_tests(levelwire_thread_test DISCOVERY_MODE PRE_TEST)

# Each public header must compile alone, as an engine would compile it.
file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*/include/levelwire/*.hpp
    ${PROJECT_SOURCE_DIR}/components/*/include/levelwire/*.hpp)
add_library(levelwire_headers_alone OBJECT ../samples/embed/main.cpp)
foreach(header IN LISTS public_headers)
    cmake_path(GET header STEM name)
    file(CONFIGURE OUTPUT alone/${name}.cpp CONTENT "#include <levelwire/${name}.hpp>\n")
    target_sources(levelwire_headers_alone PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/alone/${name}.cpp)
endforeach()
target_link_libraries(levelwire_headers_alone PRIVATE levelwire::levelwire Boost::headers)
levelwire_compile_options(levelwire_headers_alone)
set_target_properties(levelwire_headers_alone PROPERTIES UNITY_BUILD OFF)
target_compile_options(levelwire_headers_alone PRIVATE -fno-exceptions -fno-rtti)

# Apart, since it replaces the global allocator.
levelwire_test_program(levelwire_allocation_test allocation_test.cpp memory_test.cpp out_of_memory_test.cpp
    support/heap.cpp)

# It sees what an engine sees, and no more.
add_executable(levelwire_whole_api_test whole_api/core.cpp whole_api/stock.cpp)
target_link_libraries(levelwire_whole_api_test PRIVATE levelwire::levelwire Boost::headers GTest::gtest_main)
levelwire_compile_options(levelwire_whole_api_test)
if(NOT MSVC)
    target_compile_options(levelwire_whole_api_test PRIVATE -O0)
endif()
gtest_discover_tests(levelwire_whole_api_test DISCOVERY_MODE PRE_TEST)

if(TARGET levelwire_c)
    add_executable(levelwire_c_sample ../samples/embed/main.c)
    target_link_libraries(levelwire_c_sample PRIVATE levelwire::c)
    set_target_properties(levelwire_c_sample PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF
        COMPILE_WARNING_AS_ERROR ${LEVELWIRE_WERROR})
    target_compile_options(levelwire_c_sample PRIVATE "$<IF:$<C_COMPILER_ID:MSVC>,/W4,-Wall;-Wextra;-Wpedantic>")
    add_test(NAME Samples.InC COMMAND levelwire_c_sample WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/samples/embed)
    set_tests_properties(Samples.InC PROPERTIES PASS_REGULAR_EXPRESSION "^opens at speed 2\n$")
endif()

# The sanitizers need more memory and stack than this allows.
if(NOT CMAKE_CXX_FLAGS MATCHES sanitize)
    add_test(NAME Limits.OnASmallMachine
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/small_machine_test.sh $<TARGET_FILE:levelwire_program>)
endif()

add_test(NAME Samples.Dungeon
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/dungeon_test.sh $<TARGET_FILE:levelwire_program>)

add_test(NAME Manual.readme COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual_test.sh
    ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/README.md)
foreach(page IN ITEMS cookbook debugging dialogue explore json-lines machines rules saves tutorial visual-scripts)
    add_test(NAME Manual.${page} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual_test.sh
        ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/docs/${page}.md)
endforeach()

if(NOT CMAKE_CROSSCOMPILING)
    include(outside_tools.cmake)
endif()
