#include "commands.hpp"

namespace lw::cli {

int edit(const Request& /*request*/, const Console& console) {
    console.print(error_of("LW0705", "", "this levelwire was built without the editor",
                           "it needs LEVELWIRE_WITH_EDITOR, and all four kinds of file"));
    return failure;
}

}  // namespace lw::cli
