#include "log.hpp"

#include "variant.hpp"

namespace lw::godot {

void log_diagnostic(const lw_diagnostic& found, const std::string& file) {
    std::string text = std::string(found.message) + " [" + found.code + "]";
    if (*found.hint != '\0') text += std::string("; ") + found.hint;
    const auto print = found.is_error ? engine.print_error : engine.print_warning;
    print(text.c_str(), "levelwire", file.c_str(), static_cast<std::int32_t>(found.line), 0);
}

void log_error(const std::string& path, const std::string& message) {
    engine.print_error(message.c_str(), "levelwire", path.c_str(), 0, 0);
}

void log_line(const std::string& line) {
    // A utility function cannot be called by its name alone. Godot keeps old hashes working.
    constexpr GDExtensionInt hash_of_print = 2648703342;
    const Variant text(line);
    const void* argument = text.pointer();
    engine.utility_function(Name("print").pointer(), hash_of_print)(nullptr, &argument, 1);
}

}  // namespace lw::godot
