#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include <levelwire/component.hpp>
#include <levelwire/payload.hpp>

namespace lw {

/// Specialise `Convert` to use a type as a payload and as a property. levelwire already does so for
/// `bool`, the integers, `float`, `double`, `std::string`, `std::string_view`, `Component` and
/// `Payload`. For a type of your own, write:
///
///     template <>
///     struct lw::Convert<Team> {
///         static constexpr std::string_view name = "team";
///         static std::optional<Team> read(lw::Payload payload);
///         static std::string write(const Team& team);
///     };
///
/// `name` appears in messages and in the schema. `read` returns `std::nullopt` if the payload is
/// not a valid value. `write` may also return a number or a string view.
template <class T>
struct Convert;

namespace detail {

template <class T>
concept Integer = std::integral<T> && !std::same_as<T, bool> && !std::same_as<T, char>;

/// Converts a 64-bit integer to a payload. Above 2^53 a double would round it, so it is kept as
/// digits.
class WideInteger {
public:
    explicit WideInteger(std::int64_t integer);
    explicit WideInteger(std::uint64_t integer);
    operator Payload() const {
        return size_ == 0 ? Payload(number_) : Payload(std::string_view(digits_.data(), size_));
    }

private:
    template <class T>
    void keep(T integer);

    double number_ = 0;
    std::size_t size_ = 0;
    std::array<char, 24> digits_;
};

std::optional<std::int64_t> read_signed(Payload payload);
std::optional<std::uint64_t> read_unsigned(Payload payload);

/// Reads a truth as a property spells it, such as `True` or `0`.
std::optional<bool> read_truth_property(std::string_view text);

/// Returns the double with the same decimal text as the float: 0.1F gives 0.1, not
/// 0.10000000149011612.
double widen(float number);

}  // namespace detail

template <>
struct Convert<Payload> {
    static constexpr std::string_view name = "any";
    static std::optional<Payload> read(Payload payload) { return payload; }
    static Payload write(Payload payload) { return payload; }
};

template <>
struct Convert<bool> {
    static constexpr std::string_view name = "truth";
    static std::optional<bool> read(Payload payload) { return payload.truth(); }
    static Payload write(bool truth) { return truth; }
};

/// `read` refuses a fraction, and a number that `T` cannot hold.
template <detail::Integer T>
struct Convert<T> {
    static constexpr std::string_view name = "integer";
    static std::optional<T> read(Payload payload) {
        using Range = std::numeric_limits<T>;
        if constexpr (std::is_signed_v<T>) {
            const auto wide = detail::read_signed(payload);
            if (wide && *wide >= Range::min() && *wide <= Range::max())
                return static_cast<T>(*wide);
        } else {
            const auto wide = detail::read_unsigned(payload);
            if (wide && *wide <= Range::max()) return static_cast<T>(*wide);
        }
        return std::nullopt;
    }
    static auto write(T integer) {
        if constexpr (sizeof(T) < sizeof(std::int64_t)) {
            return Payload(detail::Tagged::of_finite(integer));
        } else {
            using Wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
            return detail::WideInteger(Wide{integer});
        }
    }
};

template <>
struct Convert<double> {
    static constexpr std::string_view name = "number";
    static std::optional<double> read(Payload payload) { return payload.number(); }
    static Payload write(double number) { return number; }
};

template <>
struct Convert<float> {
    static constexpr std::string_view name = "number";
    static std::optional<float> read(Payload payload) {
        constexpr double largest = std::numeric_limits<float>::max();
        const auto number = payload.number();
        if (!number || *number < -largest || *number > largest) return std::nullopt;
        return static_cast<float>(*number);
    }
    static Payload write(float number) { return detail::widen(number); }
};

template <>
struct Convert<std::string> {
    static constexpr std::string_view name = "text";
    static std::optional<std::string> read(Payload payload) { return payload.text(); }
    static Payload write(std::string_view text) { return text; }
};

/// Handlers and outputs can use a string view, which needs no allocation. The view passed to a
/// handler is valid until the handler returns.
template <>
struct Convert<std::string_view> {
    static constexpr std::string_view name = "text";
    static Payload write(std::string_view text) { return text; }
};

/// As a payload, a component is its ID, and "" means no component. As a property, it is written as
/// a name.
template <>
struct Convert<Component> {
    static constexpr std::string_view name = "component";
    static Payload write(Component component) { return component.id(); }
};

}  // namespace lw
