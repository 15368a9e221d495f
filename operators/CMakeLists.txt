levelwire_layer(operators SOURCES
    id.cpp
    numbers.cpp
    operator_table.cpp
    payload.cpp
    texts.cpp)
target_include_directories(levelwire_operators SYSTEM PRIVATE ${xxHash_INCLUDE_DIR})
target_link_libraries(levelwire_operators PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>)
