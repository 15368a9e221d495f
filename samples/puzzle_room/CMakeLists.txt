find_package(SDL2 CONFIG QUIET)
find_package(box2d CONFIG QUIET)
if(NOT SDL2_FOUND OR NOT box2d_FOUND)
    message(STATUS "The puzzle room is left out: it needs libsdl2-dev and libbox2d-dev")
    return()
endif()

add_executable(puzzle_room main.cpp room.cpp view.cpp)
# SDL's test library has a small font.
target_link_libraries(puzzle_room PRIVATE levelwire::levelwire box2d::box2d SDL2::SDL2test SDL2::SDL2)
target_compile_definitions(puzzle_room PRIVATE ROOM_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
levelwire_compile_options(puzzle_room)

if(LEVELWIRE_BUILD_TESTS)
    foreach(route solution no_crate too_slow wrong_code)
        add_test(NAME PuzzleRoom.${route}
            COMMAND puzzle_room --headless --route ${CMAKE_CURRENT_SOURCE_DIR}/routes/${route}.route)
    endforeach()
    add_test(NAME PuzzleRoom.schema COMMAND sh -c [["$0" --schema | diff - "$1"]]
        $<TARGET_FILE:puzzle_room> ${CMAKE_CURRENT_SOURCE_DIR}/room.schema.json)
    set_tests_properties(PuzzleRoom.solution PROPERTIES PASS_REGULAR_EXPRESSION "^won\n$")
    set_tests_properties(PuzzleRoom.no_crate PuzzleRoom.too_slow
        PROPERTIES PASS_REGULAR_EXPRESSION "^stuck on the way to 9 6\n$")
    set_tests_properties(PuzzleRoom.wrong_code
        PROPERTIES PASS_REGULAR_EXPRESSION "^stuck on the way to 18 6\n$")
endif()
