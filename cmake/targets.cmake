function(levelwire_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${LEVELWIRE_WERROR})
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
    endif()
    if(MINGW)
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /EHsc /GR /fp:precise /bigobj)
    else()
        # The first three undo what an engine may have set for everything. Fused multiply-adds
        # would make results depend on the processor, and the vectoriser would undo Tagged::set.
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wshadow
            -fexceptions -frtti -fno-fast-math -ffp-contract=off -fno-tree-slp-vectorize
            $<$<NOT:$<PLATFORM_ID:Emscripten>>:-fno-semantic-interposition>
            # So that the linker can leave out what an engine does not use.
            -ffunction-sections -fdata-sections
            # GCC 12 finds overlaps inside std::string that are not there.
            $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
            # Clang finds one inside the std::stable_sort of GCC 12's library.
            $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
    endif()
endfunction()

# Makes the current folder a layer of the library, as two targets:
#   levelwire_NAME           its code, and the public headers of it and of the layers it USES
#   levelwire_NAME_private   also the headers beside its sources, for the layers that reach INSIDE
function(levelwire_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;USES;INSIDE")
    set(target levelwire_${name})
    file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS include/*.hpp)

    add_library(${target} STATIC ${layer_SOURCES})
    target_sources(${target} PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${public_headers})
    # So that an engine can link it into a shared library.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    levelwire_compile_options(${target})

    add_library(${target}_private INTERFACE)
    target_include_directories(${target}_private INTERFACE .)
    target_link_libraries(${target}_private INTERFACE ${target})

    foreach(lower IN LISTS layer_USES layer_INSIDE)
        target_link_libraries(${target} PUBLIC levelwire_${lower})
    endforeach()
    foreach(lower IN LISTS layer_INSIDE)
        target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:levelwire_${lower}_private>)
        target_link_libraries(${target}_private INTERFACE levelwire_${lower}_private)
    endforeach()
endfunction()
