# A library, so that the tests can run the program without starting a process.
add_library(levelwire_cli STATIC command_line.cpp findings.cpp schema_file.cpp session.cpp stand_ins.cpp)
target_include_directories(levelwire_cli PUBLIC .)
target_link_libraries(levelwire_cli PUBLIC levelwire::levelwire
    PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(levelwire_cli PRIVATE LEVELWIRE_VERSION="${PROJECT_VERSION}")
levelwire_compile_options(levelwire_cli)

add_executable(levelwire_program main.cpp)
set_target_properties(levelwire_program PROPERTIES OUTPUT_NAME levelwire)
target_link_libraries(levelwire_program PRIVATE levelwire_cli)
levelwire_compile_options(levelwire_program)
