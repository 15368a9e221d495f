#include "system.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace lw::cli {

#ifdef _WIN32

std::filesystem::path program_file() {
    constexpr DWORD longest_path = 32'768;
    std::wstring name(longest_path, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), longest_path));
    return name;
}

std::string browser_command(const std::string& address) { return "start \"\" \"" + address + '"'; }

#else

std::filesystem::path program_file() {
    std::error_code unknown;
    return std::filesystem::canonical("/proc/self/exe", unknown);
}

std::string browser_command(const std::string& address) {
    return "xdg-open " + address + " >/dev/null 2>&1";
}

#endif

}  // namespace lw::cli
