#include <exception>
#include <iostream>

#include "command_line.hpp"
#include "terminal.hpp"

int main(int argc, char** argv) try {
    const int status =
        lw::cli::run_command_line({argv + 1, argv + argc}, lw::cli::standard_console());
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
