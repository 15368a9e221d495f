// Loops in which each payload is sure to cause another. One that goes through states alone starts
// by itself, and is found as a runaway at start-up.

#include <unordered_map>

#include "passes.hpp"

namespace lw::detail::analysis {
namespace {

class LoopLint {
public:
    explicit LoopLint(Findings& findings) : findings_(findings) {}

    /// Against the flow and depth first, with no recursion, since a chain may be as long as the
    /// level.
    void search_from(Channel& output) {
        if (visit_of({.output = &output}) != unseen) return;
        enter({.output = &output});
        while (!path_.empty()) {
            if (path_.back().causes.empty()) {
                visit_of(path_.back().node) = done;
                path_.pop_back();
                continue;
            }
            const Node node = path_.back().causes.back();
            path_.back().causes.pop_back();
            if (visit_of(node) == unseen) {
                enter(node);
            } else if (visit_of(node) != done) {
                // One finding for each node that loops come back to.
                report(std::exchange(visit_of(node), done));
            }
        }
    }

private:
    static constexpr std::size_t done = SIZE_MAX;
    static constexpr std::size_t unseen = SIZE_MAX - 1;

    /// A term or an output.
    struct Node {
        UsedTerm used = {};
        const Channel* output = nullptr;

        [[nodiscard]] const Term& term() const { return used.use->terms().all[used.term]; }
    };

    struct Step {
        Node node;
        std::vector<Node> causes;  ///< It is sure to emit a value when one of these does.
    };

    /// A place in the path, `unseen` or `done`.
    std::size_t& visit_of(Node node) {
        if (node.output != nullptr) return outputs_.try_emplace(node.output, unseen).first->second;
        const Use& use = *node.used.use;
        return terms_.try_emplace(&use, use.meanings.size(), unseen).first->second[node.used.term];
    }

    void enter(Node node) {
        visit_of(node) = path_.size();
        std::vector<Node>& causes = path_.emplace_back(Step{node, {}}).causes;
        if (node.output != nullptr) {
            for (const Channel* input : node.output->echoes) {
                for (const UsedTerm pipe : input->pipes) causes.push_back({pipe});
            }
            return;
        }
        const Term& term = node.term();
        if (term.kind == Term::Kind::source) {
            const Channel* output = node.used.use->meanings[node.used.term].channel;
            if (output != nullptr) causes.push_back({.output = output});
            return;
        }
        for (std::size_t i = 0; i < term.arity; ++i) {
            if (is_caused_by(node.used.use->terms(), term, i))
                causes.push_back({{node.used.use, term.operands[i]}});
        }
    }

    bool is_caused_by(const Terms& terms, const Term& term, std::size_t from) {
        if (term.row == nullptr) return from + 1 == term.arity;
        if (term.is("[") || term.is("skip_invalid") || term.is("valid") || term.is("default"))
            return true;
        if (term.row->emits != Emits::always && !(term.is("on") && from == 0)) return false;
        for (std::size_t i = 0; i < term.arity; ++i) {
            if (i != from && !is_lasting(terms, term.operands[i])) return false;
        }
        return true;
    }

    /// Whether it has a value in any wave, once its sources have emitted.
    bool is_lasting(const Terms& terms, std::uint32_t number) {
        std::vector<bool>& lasting = lasting_[&terms];
        while (lasting.size() < terms.all.size()) {
            const Term& term = terms.all[lasting.size()];
            const bool has_lasting_operands =
                std::all_of(term.operands.begin(), term.operands.begin() + term.arity,
                            [&](std::uint32_t operand) { return lasting[operand]; });
            lasting.push_back(
                term.kind == Term::Kind::source ||
                (has_lasting_operands && (term.row == nullptr || !term.row->gives_pulses)));
        }
        return lasting[number];
    }

    void report(std::size_t first) {
        constexpr std::size_t most_shown = 8;
        std::vector<Node> pipes;
        for (std::size_t at = first; at < path_.size() && pipes.size() <= most_shown; ++at) {
            const Node node = path_[at].node;
            if (node.output == nullptr && node.term().kind == Term::Kind::pipe &&
                node.used.use->script->is_own)
                pipes.push_back(node);
        }
        if (pipes.empty()) return;
        const auto where = [](const Node& pipe) { return pipe.used.use->where(pipe.term()); };
        std::ranges::stable_sort(pipes, {},
                                 [&](const Node& pipe) { return where(pipe).span.begin; });
        auto entry =
            pipes.front().used.use->warn(findings_, code::endless_loop, pipes.front().term(),
                                         "this loop can never settle: each payload causes another");
        entry.hint(
            "end it with `when(x, condition)` or `{x}`, or spread it over time with `delay`");
        for (const Node& pipe : std::span(pipes).subspan(1))
            entry.note(where(pipe), "it goes through this pipe");
    }

    Findings& findings_;
    std::vector<Step> path_;
    std::unordered_map<const Channel*, std::size_t> outputs_;
    std::unordered_map<const Use*, std::vector<std::size_t>> terms_;
    std::unordered_map<const Terms*, std::vector<bool>> lasting_;
};

}  // namespace

void lint_loops(Analysis& all) {
    LoopLint loops(all.findings);
    for (Part& part : all.parts) {
        for (auto& [key, channel] : part.channels) {
            if (!channel.echoes.empty()) loops.search_from(channel);
        }
    }
}

}  // namespace lw::detail::analysis
