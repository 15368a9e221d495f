# The tests that run in Blender, Chromium, Neovim and Node.

option(LEVELWIRE_REQUIRE_TOOLS "Let tests fail for want of an outside program, and not be left out" OFF)

# They are slow, and run little C++ that the other tests do not.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    return()
endif()

# Another Python earlier in PATH would not see the modules that Debian installs.
find_program(system_python python3 HINTS /usr/bin NO_CACHE)

function(levelwire_outside_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "PROGRAMS;MODULES;FILES;COMMAND")
    set(missing "")
    foreach(program IN LISTS test_PROGRAMS)
        find_program(path_of_${program} ${program} NO_CACHE)
        if(NOT path_of_${program})
            list(APPEND missing ${program})
        endif()
    endforeach()
    foreach(module IN LISTS test_MODULES)
        execute_process(
            COMMAND ${system_python} -c "import importlib.util as u; exit(not u.find_spec('${module}'))"
            RESULT_VARIABLE is_missing)
        if(is_missing)
            list(APPEND missing python3-${module})
        endif()
    endforeach()

    foreach(file IN LISTS test_FILES)
        if(NOT EXISTS ${file})
            list(APPEND missing ${file})
        endif()
    endforeach()

    list(JOIN missing ", " missing)
    if(missing AND NOT LEVELWIRE_REQUIRE_TOOLS)
        message(STATUS "The test ${name} is left out: it needs ${missing}")
        return()
    elseif(missing)
        set(test_COMMAND sh -c "echo 'This test needs ${missing}' && false")
    endif()
    add_test(NAME ${name} COMMAND ${test_COMMAND})
    # The cost starts them first, so that they run beside the short tests.
    set_tests_properties(${name} PROPERTIES LABELS outside COST 100 TIMEOUT 900
        ENVIRONMENT PYTHONDONTWRITEBYTECODE=1
        ENVIRONMENT_MODIFICATION PATH=path_list_prepend:$<TARGET_FILE_DIR:levelwire_program>)
endfunction()

set(in_blender ${CMAKE_CURRENT_LIST_DIR}/blender/run.sh $<TARGET_FILE_DIR:levelwire_program>)
levelwire_outside_test(Blender.scenes PROGRAMS blender MODULES pytest COMMAND ${in_blender} scenes)
levelwire_outside_test(Blender.window PROGRAMS blender xvfb-run xauth MODULES numpy
    COMMAND ${in_blender} window)
levelwire_outside_test(Blender.walk_through PROGRAMS blender xvfb-run xauth MODULES numpy pytest
    COMMAND ${in_blender} walk_through)
set(in_pytest ${system_python} -m pytest -q -p no:cacheprovider)
levelwire_outside_test(Page.chromium PROGRAMS dot chromium chromedriver MODULES pytest selenium
    COMMAND ${in_pytest} ${CMAKE_CURRENT_LIST_DIR}/page --ignore ${CMAKE_CURRENT_LIST_DIR}/page/editor)
# `./dev test` builds the editor's page before it configures.
levelwire_outside_test(Editor.chromium PROGRAMS chromium chromedriver MODULES pytest selenium
    FILES ${PROJECT_BINARY_DIR}/editor/index.html COMMAND ${in_pytest} ${CMAKE_CURRENT_LIST_DIR}/page/editor)
levelwire_outside_test(Neovim.language_server PROGRAMS nvim MODULES pytest
    COMMAND ${in_pytest} ${CMAKE_CURRENT_LIST_DIR}/neovim)
# `./dev test` installs the extension's packages before it configures.
levelwire_outside_test(VSCode.extension PROGRAMS node npm FILES ${PROJECT_SOURCE_DIR}/vscode/node_modules
    COMMAND npm --prefix ${PROJECT_SOURCE_DIR}/vscode run --silent test)
levelwire_outside_test(Python.ctypes PROGRAMS nm MODULES pytest COMMAND ${CMAKE_COMMAND} -E env
    LEVELWIRE_LIBRARY=$<TARGET_FILE:levelwire_c> ${in_pytest} ${CMAKE_CURRENT_LIST_DIR}/c_api)
