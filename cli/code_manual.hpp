#pragma once

#include <string>
#include <string_view>

namespace lw::cli {

/// A row of docs/diagnostics.md, which is compiled into the program.
struct CodeEntry {
    std::string meaning;
    std::string example;  ///< In backticks, or empty. So is `fix`.
    std::string fix;
};

/// `code` is such as "LW0301". One that the manual lacks is its own meaning.
CodeEntry look_up_code(std::string_view code);

}  // namespace lw::cli
