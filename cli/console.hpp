#pragma once

#include <iosfwd>
#include <string>

#include <levelwire/diagnostic.hpp>

namespace lw::cli {

constexpr int success = 0;
constexpr int failure = 1;
constexpr int wrong_usage = 2;
constexpr int undecided = 3;

struct Console {
    std::istream& in;
    std::ostream& out;
    std::ostream& err;
    Color colour = Color::off;  ///< Of `err`, unless an option says otherwise.
    bool is_in_terminal = false;
    bool is_out_terminal = false;
    bool is_err_terminal = false;

    void print(const Diagnostic& diagnostic) const;
    /// Replaces the file whole. False, with an error printed, if it is as it was.
    [[nodiscard]] bool write_file(const std::string& path, std::string_view bytes) const;
};

/// Of the program's own: "LW0702".
Diagnostic error_of(std::string code, std::string file, std::string message, std::string hint = {});

/// `vault.level.xml:12`, or "" if it is nowhere.
std::string file_and_line(const Place& place);

/// Whether a character of UTF-8 begins with this byte.
constexpr bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

/// At most that many characters, and then `mark` if there were more.
std::string cut_to(std::size_t characters, std::string_view text, std::string_view mark);

/// "1 pipe", "2 pipes".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace lw::cli
