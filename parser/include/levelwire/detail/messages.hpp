#pragma once

#include <string>
#include <string_view>

#include <levelwire/diagnostic.hpp>

// What the core and the stock components both make their diagnostics from.
namespace lw::detail {

struct Code {
    int number;
    Diagnostic::Severity severity;
};

/// "LW0301".
std::string spelling_of(Code code);

/// The first line of users' text, shortened, in backticks.
std::string ticked(std::string_view text);

}  // namespace lw::detail
