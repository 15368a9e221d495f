#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "game.hpp"

namespace lw::detail::explore {

/// Turns the conditions of a moves file into the terms and watches of its game.
class ConditionCompiler {
public:
    /// It gives `no_index`, and reports that, if there is no such room.
    using FindRoom = std::function<std::uint32_t(std::string_view name, Where named_at)>;

    ConditionCompiler(Game& game, FindRoom find_room, Report& report)
        : game_(game), find_room_(std::move(find_room)), report_(report) {}

    Condition compile(const MovesLine::Condition& condition);
    void add_goal(const MovesLine::Condition& condition);
    /// Once the game has all its exits.
    void measure_ways_to_goals();

private:
    [[nodiscard]] const SyntaxNode& node(std::uint32_t at) const { return source_->tree[at]; }
    [[nodiscard]] std::string_view token(std::uint32_t at) const {
        return node(at).token.in(source_->written.text);
    }
    [[nodiscard]] Where where(Span span) const { return source_->written.map.where(span); }
    [[nodiscard]] Step::Word word(std::uint32_t at) const;
    [[nodiscard]] bool is_named_source(const SyntaxNode& syntax) const;

    Term translate(std::uint32_t at);
    Term translate_operation(std::uint32_t at);
    Term watch(const Watch& wanted);
    void refuse_bare_word(std::uint32_t truth);
    void refuse_fixed_result(std::uint32_t operation, const Operator& row);
    void link_inputs(std::uint32_t at, Term& term);
    /// The room that the comparison tests for, or `no_index`.
    std::uint32_t room_in(std::uint32_t comparison);

    Game& game_;
    FindRoom find_room_;
    Report& report_;
    std::map<std::tuple<std::string, std::string, bool, bool>, std::uint32_t> watch_numbers_;
    std::map<std::uint32_t, std::uint32_t> rooms_tested_;  ///< By term.

    const MovesLine::Condition* source_ = nullptr;
    std::vector<std::uint32_t> terms_;  ///< By node of the syntax.
};

}  // namespace lw::detail::explore
