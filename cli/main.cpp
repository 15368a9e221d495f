#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "command_line.hpp"

namespace {

bool wants_colour() {
    const auto setting = [](const char* name) -> std::string_view {
        const char* value = std::getenv(name);
        return value == nullptr ? "" : value;
    };
    return isatty(fileno(stderr)) != 0 && setting("NO_COLOR").empty() && setting("TERM") != "dumb";
}

}  // namespace

int main(int argc, char** argv) try {
    const auto colour = wants_colour() ? lw::Color::on : lw::Color::off;
    const int status = lw::cli::run_command_line(
        {argv + 1, argv + argc},
        {std::cin, std::cout, std::cerr, colour, isatty(fileno(stdin)) != 0,
         isatty(fileno(stdout)) != 0, isatty(fileno(stderr)) != 0});
    if (std::cout.flush()) return status;
    std::cerr << "error: cannot write to standard output\n";
    return 1;
} catch (const std::bad_alloc&) {
    std::cerr << "error: there is not enough memory; a component takes up to 600 bytes to load\n";
    return 1;
} catch (const std::exception& exception) {
    std::cerr << "error: " << exception.what() << '\n';
    return 1;
}
