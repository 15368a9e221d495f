#include "console.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include <levelwire/data_file.hpp>

namespace lw::cli {

void Console::print(const Diagnostic& diagnostic) const {
    out.flush();
    err << render(diagnostic, colour);
}

bool Console::write_file(const std::string& path, std::string_view bytes) const {
    // A pipe or a device, such as `/dev/stdout`, cannot be replaced.
    std::error_code no_name;
    const bool is_stream = std::filesystem::is_other(path, no_name) ||
                           (std::filesystem::exists(path, no_name) &&
                            std::filesystem::canonical(path, no_name).empty());
    if (!is_stream) {
        std::vector<Diagnostic> found;
        const bool is_written = save_bytes(path, bytes, found);
        for (const Diagnostic& fault : found) print(fault);
        return is_written;
    }
    std::ofstream file(path, std::ios::binary);
    if (file.write(bytes.data(), std::ssize(bytes)).flush()) return true;
    print(error_of("LW0006", path,
                   "cannot write this file: " + std::generic_category().message(errno)));
    return false;
}

Diagnostic error_of(std::string code, std::string file, std::string message, std::string hint) {
    Diagnostic error;
    error.code = std::move(code);
    error.place.file = std::move(file);
    error.message = std::move(message);
    error.hint = std::move(hint);
    return error;
}

std::string file_and_line(const Place& place) {
    return place.line == 0 ? place.file : fmt::format("{}:{}", place.file, place.line);
}

std::string cut_to(std::size_t characters, std::string_view text, std::string_view mark) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (starts_character(text[at]) && characters-- == 0)
            return std::string(text.substr(0, at)).append(mark);
    }
    return std::string(text);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

}  // namespace lw::cli
