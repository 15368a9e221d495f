#include <ostream>

#include "commands.hpp"
#include "systems.hpp"

namespace lw::cli {

int compile(const Request& request, const Console& console) {
    const std::string& path = request.paths[0];
    std::vector<Diagnostic> found;
    std::optional<std::string> code;
#ifdef LEVELWIRE_WITH_VISUAL_SCRIPT
    if (const auto file = request.setup.read_data(path, found))
        code = stock::compile_visual_script(*file, found, {.debug = request.debugs});
#else
    found.push_back(error_of("LW0220", path, "this levelwire was built without visual scripts"));
#endif
    for (const Diagnostic& diagnostic : found) console.print(diagnostic);
    if (!code) return failure;
    const bool is_written =
        request.output ? console.write_file(*request.output, *code) : bool(console.out << *code);
    return is_written ? success : failure;
}

}  // namespace lw::cli
