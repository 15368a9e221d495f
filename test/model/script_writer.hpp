#pragma once

#include <string>
#include <vector>

#include "program.hpp"

namespace lw::test::model {

enum Precedence {
    conditional,
    either,
    both,
    negation,
    comparison,
    join,
    sum,
    product,
    unary,
    dot,
    atom
};

struct Form {
    const char* op;
    std::size_t arity;
    Precedence precedence = atom;
};

/// An expression, both as a term and as text.
struct Written {
    std::size_t term = 0;
    std::string text;
    Precedence precedence = atom;
};

/// Writes a script twice: as text for the parser, and as terms for the naive interpreter. Terms
/// must be asked for in the order in which they are written.
class ScriptWriter {
public:
    Written name(const std::string& component);
    Written constant(const std::string& text, bool prefers_bare = false);
    Written source(const char* component, const char* channel);
    Written apply(Form form, const std::vector<Written>& operands);

    /// Gives a use of the new variable.
    Written define(const Written& value);
    void pipe(const Written& target, const Written& channel, const Written& payload);

    [[nodiscard]] const std::vector<Written>& variables() const { return variables_; }
    [[nodiscard]] const Script& script() const { return script_; }

private:
    std::size_t add(std::string op, std::vector<std::size_t> operands, std::string text = "");

    Script script_;
    std::vector<Written> variables_;
};

}  // namespace lw::test::model
