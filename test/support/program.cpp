#include "program.hpp"

#include <sstream>

#include "command_line.hpp"

namespace lw::test {

Outcome levelwire(const std::vector<std::string>& arguments, const std::string& input) {
    std::istringstream in(input);
    std::ostringstream out;
    std::ostringstream err;
    const int status = cli::run_command_line(arguments, {in, out, err});
    return {status, out.str(), err.str()};
}

}  // namespace lw::test
