#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include <levelwire/diagnostic.hpp>

namespace lw::cli {

struct Console {
    std::istream& in;
    std::ostream& out;
    std::ostream& err;
    Colour colour = Colour::off;  ///< Of `err`, unless an option says otherwise.

    void print(const Diagnostic& diagnostic) const;
};

/// The whole program. `arguments` come without the program's name. Returns the exit status.
int run_command_line(const std::vector<std::string>& arguments, Console console);

}  // namespace lw::cli
