#include "lint.hpp"

#include "passes.hpp"

namespace lw::detail {
namespace {

Terms terms_of(const ScriptText& script, const Program& program, const Limits& limits) {
    Terms terms{script};
    std::vector<std::uint32_t> definitions;
    Report reported_already;
    std::vector<Function> known = functions();
    std::set<std::string_view> called;
    for (const auto& [node, name] : program.calls) {
        if (called.insert(name).second) known.push_back({name, program.nodes[node].arity});
    }
    parse_script(script, known, limits, reported_already, [&](const SyntaxTree& statement) {
        const auto first = static_cast<std::uint32_t>(terms.all.size());
        for (const SyntaxNode& node : statement) {
            Term term{node, nullptr, statement.back().extent};
            for (std::size_t i = 0; i < node.arity; ++i) term.operands[i] += first;
            if (node.kind == Term::Kind::operation)
                term.row = &find_operator(node.token.in(script.text), node.arity);
            if (node.kind == Term::Kind::variable) {
                term.operands[0] = definitions[node.operands[0]];
                term.arity = 1;
            }
            if (node.kind == Term::Kind::definition)
                definitions.push_back(static_cast<std::uint32_t>(terms.all.size()));
            terms.all.push_back(term);
        }
    });
    return terms;
}

}  // namespace

void lint(const LevelPlan& plan, const KnownComponents& known, const Limits& limits,
          Findings& findings) {
    const OddNames odd_names(known, plan);
    std::set<const CompiledScript*> outside_prefabs;
    for (const Contents::Script& script : plan.contents.scripts)
        outside_prefabs.insert(script.compiled.get());

    for (const ScriptText& broken : plan.broken_scripts) odd_names.look_in(broken, findings);
    for (const auto& compiled : plan.scripts) {
        const ScriptText script{compiled->text, compiled->program->map, true};
        odd_names.look_in(script, findings);
        const Terms terms = terms_of(script, *compiled->program, limits);
        lint_words(terms, findings);
        // In a prefab, a name means another component in each instance.
        lint_values(terms, outside_prefabs.contains(compiled.get()) ? &known : nullptr, findings);
        lint_pulses(terms, findings);
        lint_start_up(terms, findings);
    }
}

}  // namespace lw::detail
