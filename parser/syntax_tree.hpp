#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include <levelwire/limits.hpp>

#include "source.hpp"

namespace lw::detail {

constexpr std::size_t most_operands = 3;

struct SyntaxNode {
    enum class Kind : std::uint8_t {
        constant,    ///< A bare word or quoted text.
        name,        ///< `@Door`.
        parameter,   ///< `$SPEED$`: one or the other, in each instance of a prefab.
        variable,    ///< A use of one. `operands[0]` counts the definitions before its own.
        operation,   ///< The token is the sign, the function's name or the opening bracket.
        source,      ///< Operands: component, channel.
        definition,  ///< The token is the variable's name, and the operand its value.
        pipe,        ///< Operands: target, channel, payload.
    };

    Kind kind;
    std::uint8_t arity;
    Span token;
    Span extent;  ///< The token with its operands.
    std::array<std::uint32_t, most_operands> operands;
};

/// One statement. Operands come before their operation, so constants are in the order written.
using SyntaxTree = std::vector<SyntaxNode>;

struct Function {
    std::string_view name;
    std::size_t arity;
};

/// Reports every fault it can find, and hands over each statement that has no error. After an
/// error, a variable may be one whose definition has not been handed over.
void parse_script(const ScriptText& script, std::span<const Function> functions,
                  const Limits& limits, Report& report,
                  const std::function<void(const SyntaxTree&)>& take_statement);

/// One expression, with no gap before it. It may read an input, as a source whose token is `::` or
/// `->`. The result is empty if there are errors.
SyntaxTree parse_condition(const ScriptText& script, std::span<const Function> functions,
                           const Limits& limits, Report& report);

}  // namespace lw::detail
