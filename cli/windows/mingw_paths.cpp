// MinGW's std::filesystem writes paths as UTF-8, but reads them with `mbrtowc`, which heeds no
// manifest and knows no UTF-8. The linker puts this in its place.

#include <windows.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <cwchar>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): The linker names it.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t size,
                                      std::mbstate_t* state) {
    static thread_local std::mbstate_t own_state{};
    if (state == nullptr) state = &own_state;
    if (bytes == nullptr) {
        *state = {};
        return 0;
    }
    if (size == 0) return static_cast<std::size_t>(-2);

    // The second half of a surrogate pair waits in the state, and takes the last of its four bytes.
    std::array<wchar_t, 2> units{};
    std::memcpy(units.data(), state, sizeof(wchar_t));
    std::size_t taken = 1;
    if (units[0] == 0) {
        const std::size_t length = std::max(std::countl_one(static_cast<unsigned char>(*bytes)), 1);
        const int count =
            MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes,
                                static_cast<int>(std::min(length, size)), units.data(), 2);
        if (count == 0) {
            units = {L'\uFFFD', 0};
        } else {
            taken = length - (count - 1);
        }
    }
    std::memcpy(state, &units[1], sizeof(wchar_t));
    if (unit != nullptr) *unit = units[0];
    return units[0] == 0 ? 0 : taken;
}
