# Xbyak is headers alone, and not every package of it has CMake files.
include(FindPackageHandleStandardArgs)
find_path(Xbyak_INCLUDE_DIR xbyak/xbyak.h)
find_package_handle_standard_args(Xbyak REQUIRED_VARS Xbyak_INCLUDE_DIR)
