#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>
#include <type_traits>

#include "engine_functions.hpp"
#include "numbers.hpp"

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
    const auto number = wave.texts().number(site.input(input));
    if (!number) wave.warn(site, Fault::not_a_number, site.input(input));
    return number;
}

/// `Function` takes numbers, and gives a number or a truth.
template <std::size_t Arity, class Function>
bool numeric(const Site& site, WaveContext& wave) {
    std::array<double, Arity> numbers{};
    for (std::size_t i = 0; i < Arity; ++i) {
        if (site.input(i).is_numeric()) [[likely]] {
            numbers[i] = site.input(i).number();
            continue;
        }
        const auto number =
            all_have_values<Arity>(site) ? number_or_warn(site, i, wave) : std::nullopt;
        if (!number) return site.emit({});
        numbers[i] = *number;
    }
    const auto result = std::apply(Function{}, numbers);
    if constexpr (std::is_same_v<decltype(result), const bool>) {
        return site.emit(Value::truth(result));
    } else {
        if (std::isfinite(result)) return site.emit(Value::finite(result));
        wave.warn(site, Fault::not_finite, {});
        return site.emit({});
    }
}

/// `Function` takes values that are not blank, and gives one.
template <std::size_t Arity, class Function>
bool strict(const Site& site, WaveContext& /*wave*/) {
    if (!all_have_values<Arity>(site)) return site.emit({});
    if constexpr (Arity == 1) {
        return site.emit(Function{}(site.input(0)));
    } else {
        return site.emit(Function{}(site.input(0), site.input(1)));
    }
}

inline bool join(const Site& site, WaveContext& wave) {
    if (!all_have_values<2>(site)) return site.emit({});
    TextBuffer left_buffer;
    TextBuffer right_buffer;
    const std::string_view left = wave.texts().spell(site.input(0), left_buffer);
    const std::string_view right = wave.texts().spell(site.input(1), right_buffer);
    if (left.size() + right.size() > wave.payload_limit()) {
        wave.warn(site, Fault::payload_too_large, {});
        return site.emit({});
    }
    return site.emit(wave.texts().keep_joined(left, right));
}

inline bool length(const Site& site, WaveContext& wave) {
    if (site.input(0).is_blank()) return site.emit({});
    TextBuffer buffer;
    const std::string_view text = wave.texts().spell(site.input(0), buffer);
    const auto starts_code_point = [](char byte) { return (byte & 0xC0) != 0x80; };
    return site.emit(
        Value::finite(static_cast<double>(std::ranges::count_if(text, starts_code_point))));
}

inline std::optional<Coordinates> vector_or_warn(const Site& site, std::size_t input,
                                                 WaveContext& wave) {
    TextBuffer buffer;
    Coordinates vector{};
    if (parse_numbers(wave.texts().spell(site.input(input), buffer), vector) >= 2) return vector;
    wave.warn(site, Fault::not_a_vector, site.input(input));
    return std::nullopt;
}

template <std::size_t Axis>
bool coordinate(const Site& site, WaveContext& wave) {
    const auto vector = site.input(0).is_blank() ? std::nullopt : vector_or_warn(site, 0, wave);
    return site.emit(vector ? Value::finite((*vector)[Axis]) : Value());
}

inline bool distance(const Site& site, WaveContext& wave) {
    const auto from = all_have_values<2>(site) ? vector_or_warn(site, 0, wave) : std::nullopt;
    const auto to = from ? vector_or_warn(site, 1, wave) : std::nullopt;
    if (!from || !to) return site.emit({});
    const double length = distance_between(*from, *to);
    if (std::isfinite(length)) return site.emit(Value::finite(length));
    wave.warn(site, Fault::not_finite, {});
    return site.emit({});
}

/// Its memory holds the name of the engine's function.
template <std::size_t Arity>
bool call(const Site& site, WaveContext& wave) {
    if (!all_have_values<Arity>(site)) return site.emit({});
    const auto found = wave.functions().find(site.memory(0).symbol());
    if (found != wave.functions().end() && found->second.parameters.size() == Arity)
        return site.emit(found->second.call(site, wave));
    wave.warn(site, Fault::no_function, {});
    return site.emit({});
}

inline bool conditional(const Site& site, WaveContext& /*wave*/) {
    const Value condition = site.input(0);
    if (condition.is_blank()) return site.emit({});
    return site.emit(site.input(condition.is_true() ? 1 : 2));
}

inline bool valid(const Site& site, WaveContext& /*wave*/) {
    return site.emit(Value::truth(!site.input(0).is_blank()));
}

inline bool first_with_value(const Site& site, WaveContext& /*wave*/) {
    return site.emit(site.input(site.input(0).is_blank() ? 1 : 0));
}

inline bool pulse(const Site& site, WaveContext& wave) {
    return wave.pulse(*site.cell, site.input(0));
}

inline bool skip_invalid(const Site& site, WaveContext& /*wave*/) {
    return !site.input(0).is_blank() && site.emit(site.input(0));
}

inline bool changes(const Site& site, WaveContext& /*wave*/) {
    return site.input(0) != *site.cell && site.emit(site.input(0));
}

inline bool once(const Site& site, WaveContext& wave) {
    return site.cell->is_blank() && skip_invalid(site, wave);
}

inline bool on(const Site& site, WaveContext& wave) {
    return site.has_emitted_value(0) && !site.input(1).is_blank() &&
           wave.pulse(*site.cell, site.input(1));
}

inline bool when(const Site& site, WaveContext& wave) {
    return site.has_emitted_value(0) && site.input(1).is_true() && pulse(site, wave);
}

inline bool rise(const Site& site, WaveContext& wave) {
    if (site.input(0).is_blank()) return false;
    Value& last = site.memory(0);
    const bool has_risen = site.input(0).is_true() && !last.is_true();
    last = Value::truth(site.input(0).is_true());
    return has_risen && !wave.hides_rise(*site.cell) && wave.pulse(*site.cell, last);
}

inline bool delay(const Site& site, WaveContext& wave) {
    Value& held = site.memory(0);
    Value& has_had_duration = site.memory(1);
    if (site.has_emitted_value(0)) held = site.input(0);
    if (site.input(1).is_blank()) {
        if (has_had_duration.is_true()) held = {};
        return false;
    }
    has_had_duration = Value::truth(true);
    if (held.is_blank()) return false;
    if (const auto seconds = number_or_warn(site, 1, wave)) wave.schedule(site, held, *seconds);
    held = {};
    return false;
}

/// Calling off comes first, so `delay(e, s, e)` starts anew with each payload.
inline bool cancellable_delay(const Site& site, WaveContext& wave) {
    if (site.has_emitted(2) && site.input(2).is_true()) {
        site.memory(0) = {};
        wave.cancel(site);
    }
    return delay(site, wave);
}

}  // namespace lw::detail::rules
