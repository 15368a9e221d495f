# levelwire uses the headers alone, so it asks for no library.
include(FindPackageHandleStandardArgs)
find_path(Highway_INCLUDE_DIR hwy/contrib/math/math-inl.h)
find_package_handle_standard_args(Highway REQUIRED_VARS Highway_INCLUDE_DIR)
