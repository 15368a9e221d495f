cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES CXX)

if(LEVELWIRE_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(levelwire GIT_REPOSITORY ${LEVELWIRE_GIT_URL} GIT_TAG HEAD)
    FetchContent_MakeAvailable(levelwire)
else()
    find_package(levelwire 0.1 REQUIRED)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE levelwire::levelwire)
target_compile_options(embed PRIVATE -fno-exceptions -fno-rtti)
