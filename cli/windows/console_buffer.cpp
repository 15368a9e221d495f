#include "console_buffer.hpp"

#include <windows.h>

#include <array>

namespace lw::cli {

ConsoleBuffer::int_type ConsoleBuffer::overflow(int_type byte) {
    if (byte == traits_type::eof()) return traits_type::not_eof(byte);
    line_ += traits_type::to_char_type(byte);
    return byte != '\n' || sync() == 0 ? byte : traits_type::eof();
}

int ConsoleBuffer::sync() {
    if (line_.empty() || gptr() != nullptr) return 0;
    const int size = static_cast<int>(line_.size());
    std::wstring wide(line_.size(), L'\0');
    const int units = MultiByteToWideChar(CP_UTF8, 0, line_.data(), size, wide.data(), size);
    line_.clear();
    DWORD written = 0;
    return WriteConsoleW(handle_, wide.data(), units, &written, nullptr) != 0 ? 0 : -1;
}

ConsoleBuffer::int_type ConsoleBuffer::underflow() {
    // A whole line, so that no surrogate pair is cut.
    std::wstring wide;
    while (!wide.ends_with(L'\n')) {
        std::array<wchar_t, 256> piece{};
        DWORD units = 0;
        if (ReadConsoleW(handle_, piece.data(), DWORD{piece.size()}, &units, nullptr) == 0 ||
            units == 0)
            return traits_type::eof();
        wide.append(piece.data(), units);
    }
    constexpr wchar_t control_z = 26;
    if (wide.front() == control_z) return traits_type::eof();
    std::erase(wide, L'\r');

    const int units = static_cast<int>(wide.size());
    line_.resize(3 * wide.size());
    line_.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), units, line_.data(), 3 * units,
                                     nullptr, nullptr));
    setg(line_.data(), line_.data(), line_.data() + line_.size());
    return traits_type::to_int_type(line_.front());
}

}  // namespace lw::cli
