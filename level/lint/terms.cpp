#include "terms.hpp"

#include <unordered_map>

#include "compile/program.hpp"

namespace lw::detail::analysis {

void Terms::parse(std::span<const Function> functions, const Limits& limits) {
    std::unordered_map<std::string_view, std::uint32_t> definitions;
    Report reported_already;
    parse_script(script, functions, limits, reported_already, [&](const SyntaxTree& statement) {
        const auto first = static_cast<std::uint32_t>(all.size());
        for (const SyntaxNode& node : statement) {
            Term term{node, nullptr, statement.back().extent};
            for (std::size_t i = 0; i < node.arity; ++i) term.operands[i] += first;
            if (node.kind == Term::Kind::operation)
                term.row = &find_operator(token(term), node.arity);
            const auto definition = node.kind == Term::Kind::variable
                                        ? definitions.find(token(term))
                                        : definitions.end();
            if (definition != definitions.end()) {
                term.operands[0] = definition->second;
                term.arity = 1;
            }
            if (node.kind == Term::Kind::definition)
                definitions.emplace(token(term), static_cast<std::uint32_t>(all.size()));
            all.push_back(term);
        }
    });
}

}  // namespace lw::detail::analysis
