#pragma once

#include <span>
#include <string>
#include <string_view>

#include <levelwire/detail/messages.hpp>
#include <levelwire/scene.hpp>

namespace lw::kit {

using detail::Code;
using detail::ticked;

constexpr Code bad_file{220, Diagnostic::Severity::error};
constexpr Code doubtful_file{221, Diagnostic::Severity::warning};
constexpr Code stopped{307, Diagnostic::Severity::error};
constexpr Code no_effect{308, Diagnostic::Severity::warning};

/// What an element of a file is called, and where it starts.
struct Spot {
    std::string path;  ///< Like `nodes[3].next`.
    std::size_t offset = 0;
    std::size_t size = 1;
};

Diagnostic diagnostic_at(Code code, const DataFile& file, const Spot& spot,
                         std::string_view message, std::string hint = {});

/// "`@Door`", or "a nameless component".
std::string called(const Scene& scene, Component component);

/// Warns at the pipe that has given a variable of that component a payload that is no number.
void warn_of_no_number(Scene& scene, Component component, std::string_view variable,
                       Payload payload);

/// "did you mean ...?", or else a list of them if they are few, or else "".
std::string hint_among(std::string_view word, std::span<const std::string_view> known);

}  // namespace lw::kit
