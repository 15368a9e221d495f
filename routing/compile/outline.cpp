#include "outline.hpp"

#include <algorithm>

#include "id.hpp"

namespace lw::detail {
namespace {

/// Stands for a set of sources in constant room: its least and greatest hash, and a bit for each.
struct SourceSet {
    std::uint64_t least = UINT64_MAX;
    std::uint64_t greatest = 0;
    std::uint64_t bits = 0;

    void add(std::uint64_t source) {
        add(SourceSet{source, source, std::uint64_t{1} << (source & 63)});
    }
    void add(const SourceSet& other) {
        least = std::min(least, other.least);
        greatest = std::max(greatest, other.greatest);
        bits |= other.bits;
    }
    [[nodiscard]] std::uint64_t hash(std::uint64_t seed) const {
        return mix_hash(mix_hash(mix_hash(seed, least), greatest), bits);
    }
};

class Outliner {
public:
    Outliner(const Program& program, std::span<const std::uint64_t> links, std::uint64_t scope,
             const std::function<std::uint64_t(std::uint32_t)>& constant)
        : program_(program),
          constant_(constant),
          scope_(scope),
          subjects_(program.nodes.size()),
          expressions_(program.nodes.size()),
          shapes_(program.nodes.size()),
          constants_(program.nodes.size()),
          sources_(program.nodes.size()) {
        for (std::uint32_t link = 0; link < links.size(); ++link) {
            for (const std::uint32_t node : program.nodes_of_link(link))
                subjects_[node] = links[link];
        }
    }

    /// In the order of the statements.
    Outline next(std::uint32_t first, std::uint32_t end) {
        Outline outline{scope_};
        for (std::uint32_t node = first; node < end; ++node)
            outline.shape = add(node, first, outline.shape);
        outline.head = head_of(end - 1);
        for (std::uint32_t node = first; node < end; ++node) {
            if (const std::uint64_t key = key_of(node, outline.head)) {
                outline.memories.push_back(
                    {node, key, expressions_[node], constants_[end - 1] - constants_[node]});
            }
        }
        return outline;
    }

private:
    /// 0 if the node can have no memory.
    [[nodiscard]] std::uint64_t key_of(std::uint32_t node, std::uint64_t head) const {
        const Node& plan = program_.nodes[node];
        if (plan.kind == Node::Kind::named_pipe) return mix_hash(head, subjects_[node]);
        if (plan.kind == Node::Kind::computed_pipe)
            return mix_hash(head, expressions_[program_.input(node, 1)]);
        if (keeps_value(plan) || plan.kind == Node::Kind::named_source) {
            // The event is not kept, so a condition that it has met stays met when it is tuned.
            const bool compares = plan.form() >= Form::less && plan.form() <= Form::not_equal;
            return mix_hash(scope_, compares ? shapes_[node] : expressions_[node]);
        }
        if (plan.operation() == nullptr || !plan.operation()->keeps_progress) return 0;
        const SourceSet& read = sources_[program_.input(node, 0)];
        // With no sources, only its statement tells it from others.
        return read.hash(derive_id(plan.operation()->name, read.bits != 0 ? scope_ : head));
    }

    std::uint64_t add(std::uint32_t node, std::uint32_t first, std::uint64_t shape) {
        const Node& plan = program_.nodes[node];
        std::uint64_t& subject = subjects_[node];
        if (plan.kind == Node::Kind::named_source || plan.kind == Node::Kind::named_pipe)
            subject = derive_id(program_.channels[plan.second], subject);
        if (subject != 0 && !plan.is_pipe()) sources_[node].add(subject);
        std::uint64_t& expression = expressions_[node] =
            subject + static_cast<std::uint64_t>(plan.kind);
        if (plan.kind == Node::Kind::operation) expression = derive_id(program_.sign(node), 0);
        shape = mix_hash(shape, expression);
        shapes_[node] = expression;
        if (plan.kind == Node::Kind::constant && subject == 0) {
            expression = constant_(node);
            constants_[node] = mix_hash(node - first, expression);
        }
        for (std::size_t i = 0; i < plan.arity; ++i) {
            const std::uint32_t input = program_.input(node, i);
            // What a computed pipe carries is no part of its head.
            if (!plan.is_pipe() || i + 1 < plan.arity) sources_[node].add(sources_[input]);
            expression = mix_hash(expression, expressions_[input]);
            shapes_[node] = mix_hash(shapes_[node], shapes_[input]);
            if (input >= first) constants_[node] += constants_[input];
            shape =
                input < first ? derive_id(variable(input), shape) : mix_hash(shape, node - input);
        }
        return shape;
    }

    [[nodiscard]] std::uint64_t head_of(std::uint32_t last) const {
        return program_.nodes[last].is_pipe() ? sources_[last].hash(scope_ + subjects_[last])
                                              : derive_id(variable(last), scope_);
    }

    [[nodiscard]] std::string_view variable(std::uint32_t node) const {
        return program_.variables.lower_bound(node)->second;
    }

    const Program& program_;
    const std::function<std::uint64_t(std::uint32_t)>& constant_;
    std::uint64_t scope_;
    std::vector<std::uint64_t> subjects_;  ///< By node: what it names.
    std::vector<std::uint64_t> expressions_;
    std::vector<std::uint64_t> shapes_;     ///< The same without the constants.
    std::vector<std::uint64_t> constants_;  ///< Sums, so that one can be taken from another.
    std::vector<SourceSet> sources_;
};

}  // namespace

std::vector<Outline> outlines_of(const Program& program, std::span<const std::uint64_t> links,
                                 std::uint64_t scope,
                                 const std::function<std::uint64_t(std::uint32_t)>& constant) {
    Outliner outliner(program, links, scope, constant);
    std::vector<Outline> all(program.statement_ends.size());
    for (std::size_t statement = 0; statement < all.size(); ++statement) {
        const auto [first, end] = program.nodes_of(statement);
        all[statement] = outliner.next(first, end);
    }
    return all;
}

}  // namespace lw::detail
