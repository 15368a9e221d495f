levelwire_layer(operators SOURCES
    id.cpp
    maths.cpp
    numbers.cpp
    operator_table.cpp
    payload.cpp
    texts.cpp)
target_include_directories(levelwire_operators SYSTEM PRIVATE ${Highway_INCLUDE_DIR} ${xxHash_INCLUDE_DIR})
# Highway's header has many macros.
set_source_files_properties(maths.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(levelwire_operators PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>)
