add_executable(levelwire_bench doors.cpp sink.cpp)
target_link_libraries(levelwire_bench PRIVATE
    levelwire::levelwire Boost::headers benchmark::benchmark_main fmt::fmt)
levelwire_compile_options(levelwire_bench)
