#include "terminal.hpp"

#include <cstdio>
#include <cstdlib>
#include <iostream>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "windows/console_buffer.hpp"
#else
#include <unistd.h>
#endif

namespace lw::cli {
namespace {

#ifdef _WIN32

HANDLE handle_of(std::FILE* file) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)));
}

/// `_isatty` would take NUL for one.
bool is_terminal(std::FILE* file) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(file), &mode) != 0;
}

bool turn_on_colour(std::FILE* file) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(file), &mode) != 0 &&
           SetConsoleMode(handle_of(file), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void prepare(std::ios& stream, std::FILE* file) {
    // Text mode would add CRs, and end the input at a Ctrl-Z.
    _setmode(_fileno(file), _O_BINARY);
    // The buffer is never freed, since the stream is used until the process ends.
    if (is_terminal(file)) stream.rdbuf(new ConsoleBuffer(handle_of(file)));
}

#else

bool is_terminal(std::FILE* file) { return isatty(fileno(file)) != 0; }
bool turn_on_colour(std::FILE* file) { return is_terminal(file); }

#endif

bool wants_colour() {
    const auto setting = [](const char* name) -> std::string_view {
        const char* value = std::getenv(name);
        return value == nullptr ? "" : value;
    };
    return setting("NO_COLOR").empty() && setting("TERM") != "dumb" && turn_on_colour(stderr);
}

}  // namespace

Console standard_console() {
#ifdef _WIN32
    prepare(std::cin, stdin);
    prepare(std::cout, stdout);
    prepare(std::cerr, stderr);
#endif
    return {std::cin,           std::cout,
            std::cerr,          wants_colour() ? Color::on : Color::off,
            is_terminal(stdin), is_terminal(stdout),
            is_terminal(stderr)};
}

}  // namespace lw::cli
