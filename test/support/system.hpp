#pragma once

#include <cstdlib>
#include <string>

// Where POSIX and Windows differ for the tests.
namespace lw::test {

#ifdef _WIN32
/// Symbolic links, rights for each kind of user, and shell scripts.
constexpr bool has_posix_files = false;
inline void set_variable(const char* name, const std::string& value) {
    _putenv_s(name, value.c_str());
}
#else
constexpr bool has_posix_files = true;
inline void set_variable(const char* name, const std::string& value) {
    setenv(name, value.c_str(), 1);
}
#endif

}  // namespace lw::test
