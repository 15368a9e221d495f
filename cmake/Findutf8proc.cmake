# Debian's package has no CMake files.
include(FindPackageHandleStandardArgs)
find_path(utf8proc_INCLUDE_DIR utf8proc.h)
find_library(utf8proc_LIBRARY NAMES utf8proc utf8proc_static NAMES_PER_DIR)
find_package_handle_standard_args(utf8proc REQUIRED_VARS utf8proc_LIBRARY utf8proc_INCLUDE_DIR)

if(utf8proc_FOUND AND NOT TARGET utf8proc::utf8proc)
    add_library(utf8proc::utf8proc UNKNOWN IMPORTED)
    set_target_properties(utf8proc::utf8proc PROPERTIES
        IMPORTED_LOCATION ${utf8proc_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${utf8proc_INCLUDE_DIR})
    # Without this, the header asks Windows for a DLL.
    if(utf8proc_LIBRARY MATCHES "(_static\\.lib|utf8proc(_static)?\\.a)$")
        target_compile_definitions(utf8proc::utf8proc INTERFACE UTF8PROC_STATIC)
    endif()
endif()
