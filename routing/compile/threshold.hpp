#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "program.hpp"

namespace lw::detail {

/// A run that does nothing until its value crosses a constant, as in `{x > 10}` or `rise(x <= 0)`.
struct Threshold {
    /// Arithmetic with a constant, which comes before the comparison in `{x * 2 > 10}`.
    struct Scaling {
        Form form = Form::rule;      ///< This stands for none.
        bool is_reversed = false;    ///< The constant is the left operand.
        std::uint32_t constant = 0;  ///< Its node.
    };
    static constexpr std::size_t most_scalings = 3;

    std::array<Scaling, most_scalings> scalings;
    std::uint32_t bound;   ///< The node of the constant.
    std::uint32_t memory;  ///< The node in whose cell the gate remembers the comparison.
    bool bound_is_above;   ///< Whether the bound itself counts as above it.
    bool is_true_above;
    bool ignores_blank;
};

/// `nodes` are those of a run that nothing but `input` leads into, without `input` itself.
inline std::optional<Threshold> threshold_of(const Program& program, std::uint32_t input,
                                             std::span<const std::uint32_t> nodes) {
    std::array<Threshold::Scaling, Threshold::most_scalings> scalings{};
    for (Threshold::Scaling& scaling : scalings) {
        const Form form = nodes.empty() ? Form::rule : program.nodes[nodes[0]].form();
        if (form < Form::add || form > Form::divide) break;
        const bool is_reversed = program.input(nodes[0], 0) != input;
        scaling = {form, is_reversed, program.input(nodes[0], is_reversed ? 0 : 1)};
        if (program.nodes[scaling.constant].is_active || !program.nodes[nodes[0]].is_temporary)
            return std::nullopt;
        input = nodes[0];
        nodes = nodes.subspan(1);
    }
    if (nodes.size() < 2 || !program.nodes[nodes[0]].is_temporary) return std::nullopt;
    const Form sign = program.nodes[nodes[0]].form();
    const Form gate = program.nodes[nodes[1]].form();
    if (sign < Form::less || sign > Form::greater_equal ||
        (gate != Form::rise && gate != Form::changes))
        return std::nullopt;

    const bool input_is_left = program.input(nodes[0], 0) == input;
    const std::uint32_t bound = program.input(nodes[0], input_is_left ? 1 : 0);
    if (program.nodes[bound].is_active) return std::nullopt;
    const bool is_true_above =
        (sign == Form::greater || sign == Form::greater_equal) == input_is_left;
    const bool includes_bound = sign >= Form::less_equal;
    const bool is_rise = gate == Form::rise;
    return Threshold{
        scalings,      bound,  nodes[1] - (is_rise ? 1 : 0), includes_bound == is_true_above,
        is_true_above, is_rise};
}

}  // namespace lw::detail
