#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>
#include <type_traits>

#include "update.hpp"

// The update rules that operator_table.cpp gives to the operators.
namespace lw::detail::rules {

template <std::size_t Arity>
bool all_have_values(const Site& site) {
    for (std::size_t i = 0; i < Arity; ++i) {
        if (site.input(i).is_blank()) return false;
    }
    return true;
}

inline std::optional<double> number_or_warn(const Site& site, std::size_t input,
                                            WaveContext& wave) {
    const auto number = number_of(site.input(input).tagged());
    if (!number) wave.warn(site, Fault::not_a_number, site.input(input));
    return number;
}

/// `Function` takes numbers, and gives a number or a truth.
template <std::size_t Arity, class Function>
void numeric(const Site& site, WaveContext& wave) {
    if (!all_have_values<Arity>(site)) return wave.emit(*site.cell, Value());
    std::array<double, Arity> numbers{};
    for (std::size_t i = 0; i < Arity; ++i) {
        const auto number = number_or_warn(site, i, wave);
        if (!number) return wave.emit(*site.cell, Value());
        numbers[i] = *number;
    }
    const auto result = std::apply(Function{}, numbers);
    if constexpr (std::is_same_v<decltype(result), const bool>) {
        wave.emit(*site.cell, Value::truth(result));
    } else if (std::isfinite(result)) {
        wave.emit(*site.cell, Value::finite(result));
    } else {
        wave.warn(site, Fault::not_finite, Value());
        wave.emit(*site.cell, Value());
    }
}

/// `Function` takes values that are not blank, and gives one.
template <std::size_t Arity, class Function>
void strict(const Site& site, WaveContext& wave) {
    if (!all_have_values<Arity>(site)) return wave.emit(*site.cell, Value());
    if constexpr (Arity == 1) {
        wave.emit(*site.cell, Function{}(site.input(0)));
    } else {
        wave.emit(*site.cell, Function{}(site.input(0), site.input(1)));
    }
}

inline void join(const Site& site, WaveContext& wave) {
    if (!all_have_values<2>(site)) return wave.emit(*site.cell, Value());
    TextBuffer left_buffer;
    TextBuffer right_buffer;
    const std::string_view left = text_of(site.input(0).tagged(), left_buffer);
    const std::string_view right = text_of(site.input(1).tagged(), right_buffer);
    if (left.size() + right.size() > wave.payload_limit()) {
        wave.warn(site, Fault::payload_too_large, Value());
        return wave.emit(*site.cell, Value());
    }
    wave.emit(*site.cell, Value::joined(left, right, wave.texts()));
}

inline void conditional(const Site& site, WaveContext& wave) {
    const Value& condition = site.input(0);
    if (condition.is_blank()) return wave.emit(*site.cell, Value());
    wave.emit(*site.cell, site.input(condition.is_true() ? 1 : 2));
}

inline void valid(const Site& site, WaveContext& wave) {
    wave.emit(*site.cell, Value::truth(!site.input(0).is_blank()));
}

inline void first_with_value(const Site& site, WaveContext& wave) {
    wave.emit(*site.cell, site.input(site.input(0).is_blank() ? 1 : 0));
}

inline void pulse(const Site& site, WaveContext& wave) { wave.pulse(*site.cell, site.input(0)); }

inline void skip_invalid(const Site& site, WaveContext& wave) {
    if (!site.input(0).is_blank()) wave.emit(*site.cell, site.input(0));
}

inline void changes(const Site& site, WaveContext& wave) {
    if (site.input(0) != site.cell->value) wave.emit(*site.cell, site.input(0));
}

inline void once(const Site& site, WaveContext& wave) {
    if (site.cell->value.is_blank()) skip_invalid(site, wave);
}

inline void on(const Site& site, WaveContext& wave) {
    if (wave.emitted_value(site.input_cell(0)) && !site.input(1).is_blank()) {
        wave.pulse(*site.cell, site.input(1));
    }
}

inline void when(const Site& site, WaveContext& wave) {
    if (wave.emitted_value(site.input_cell(0)) && site.input(1).is_true()) {
        wave.pulse(*site.cell, site.input(0));
    }
}

inline void rise(const Site& site, WaveContext& wave) {
    if (site.input(0).is_blank()) return;
    Value& last = site.memory(0);
    const bool has_risen = site.input(0).is_true() && !last.is_true();
    last = Value::truth(site.input(0).is_true());
    if (has_risen && !wave.sets_the_scene_for(site)) wave.pulse(*site.cell, last);
}

inline void delay(const Site& site, WaveContext& wave) {
    Value& held = site.memory(0);
    Value& has_had_duration = site.memory(1);
    if (wave.emitted_value(site.input_cell(0))) held = site.input(0);
    if (site.input(1).is_blank()) {
        if (has_had_duration.is_true()) held.clear();
        return;
    }
    has_had_duration = Value::truth(true);
    if (held.is_blank()) return;
    if (const auto seconds = number_or_warn(site, 1, wave)) wave.schedule(site, held, *seconds);
    held.clear();
}

}  // namespace lw::detail::rules
