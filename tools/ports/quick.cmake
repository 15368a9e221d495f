# For ./dev ports: optimises the library alone, since compiling takes longer than the tests do.
function(levelwire_optimise_library_alone)
    foreach(target cli test test_support port_test)
        if(TARGET levelwire_${target})
            target_compile_options(levelwire_${target} PRIVATE -O0)
        endif()
    endforeach()
endfunction()
cmake_language(DEFER CALL levelwire_optimise_library_alone)
