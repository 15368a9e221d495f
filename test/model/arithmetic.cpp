#include "arithmetic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <regex>
#include <sstream>
#include <stdexcept>

#include <levelwire/detail/maths.hpp>

namespace lw::test::model {
namespace {

/// Two to four numbers with commas between them. Those that are left out are 0.
std::optional<std::vector<double>> to_vector(const std::string& text) {
    std::vector<double> parts;
    std::istringstream stream(text + ',');
    for (std::string part; std::getline(stream, part, ',');) {
        const auto number = part.empty() ? std::nullopt : to_number(part);
        if (!number) return std::nullopt;
        parts.push_back(*number);
    }
    if (parts.size() < 2 || parts.size() > 4) return std::nullopt;
    parts.resize(3);
    return parts;
}

}  // namespace

std::optional<double> to_number(const std::string& text) {
    static const std::regex decimal(R"([ \t\n]*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?[ \t\n]*)");
    if (text.empty()) return 0;
    if (!std::regex_match(text, decimal)) return std::nullopt;
    const double number = std::strtod(text.c_str(), nullptr);
    return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::optional<std::string> to_text(double number) {
    if (!std::isfinite(number)) return std::nullopt;
    if (number == 0) return "0";
    std::array<char, 400> digits{};
    char* end = std::to_chars(digits.data(), &digits.back(), number, std::chars_format::fixed).ptr;
    return std::string(digits.data(), end);
}

std::optional<std::string> running_total(double a, double b) {
    const auto decimals_of = [](double number) {
        const std::string text = *to_text(number);
        return text.size() - std::min(text.find('.'), text.size() - 1) - 1;
    };
    if (!std::isfinite(a + b)) return std::nullopt;
    const std::size_t decimals = std::max(decimals_of(a), decimals_of(b));
    const std::string sum = fmt::format("{:.{}f}", a + b, decimals);
    const std::string digits = sum.substr(std::min(sum.find_first_not_of("-0."), sum.size()));
    const bool fits = std::ranges::count_if(digits, [](char next) { return next != '.'; }) <= 15;
    // Beyond 22 decimals a double cannot hold the power of ten.
    return to_text(fits && decimals <= 22 ? *to_number(sum) : a + b);
}

std::string truth(bool is_true) { return is_true ? "1" : ""; }

std::optional<std::string> on_texts(const std::string& op, const std::vector<std::string>& in) {
    if (op == "~") return in[0] + in[1];
    if (op == "==" || op == "!=") return truth((in[0] == in[1]) == (op == "=="));
    if (op == "and" || op == "&&") return truth(!in[0].empty() && !in[1].empty());
    if (op == "or" || op == "||") return truth(!in[0].empty() || !in[1].empty());
    if (op == "not" || op == "!") return truth(in[0].empty());
    if (op != "len") return std::nullopt;
    return std::to_string(
        std::count_if(in[0].begin(), in[0].end(), [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::optional<std::string> on_numbers(const std::string& op, double a, double b, double c) {
    using Comparisons = std::initializer_list<std::pair<std::string_view, bool>>;
    for (const auto& [name, is_true] :
         Comparisons{{"<", a < b}, {">", a > b}, {"<=", a <= b}, {">=", a >= b}}) {
        if (name == op) return truth(is_true);
    }
    const double rest = std::fmod(a, b);
    const std::initializer_list<std::pair<std::string_view, double>> results{
        {"+", a + b},
        {"-", a - b},
        {"*", a * b},
        {"/", a / b},
        {"%", rest != 0 && std::signbit(rest) != std::signbit(b) ? rest + b : rest},
        {"neg", -a},
        {"sin", detail::maths::sin(a)},
        {"cos", detail::maths::cos(a)},
        {"ln", detail::maths::log(a)},
        {"loge", detail::maths::log(a)},
        {"log2", detail::maths::log2(a)},
        {"log10", detail::maths::log10(a)},
        {"abs", std::fabs(a)},
        {"sign", (a > 0 ? 1 : 0) - (a < 0 ? 1 : 0)},
        {"sqrt", std::sqrt(a)},
        {"floor", std::floor(a)},
        {"ceil", std::ceil(a)},
        {"round", std::round(a)},
        {"min", std::fmin(a, b)},
        {"max", std::fmax(a, b)},
        {"clamp", std::fmin(std::fmax(a, b), c)},
    };
    for (const auto& [name, result] : results) {
        if (name == op) return to_text(result);
    }
    throw std::logic_error("there is no operator " + op);
}

std::optional<std::string> rounded(double number, double decimals) {
    std::string written;
    for (int precision = 0; to_number(written) != std::fabs(number) || written.empty(); ++precision)
        written = fmt::format("{:.{}e}", std::fabs(number), precision);
    const int exponent = std::stoi(written.substr(written.find('e') + 1));
    written.resize(written.find('e'));
    std::erase(written, '.');

    // With this many zeros on either side, any place that matters has a digit.
    constexpr int padding = 1000;
    const auto places = static_cast<int>(std::fmin(std::fmax(std::round(decimals), -500), 500));
    std::string digits = std::string(padding, '0') + written + std::string(padding, '0');
    const int kept = padding + 1 + exponent + places;
    bool carries = digits.at(kept) >= '5';
    digits.resize(kept);
    for (auto digit = digits.rbegin(); carries; ++digit) {
        carries = *digit == '9';
        *digit = carries ? '0' : static_cast<char>(*digit + 1);
    }
    const std::string result = fmt::format("{}{}e{}", number < 0 ? "-" : "", digits, -places);
    return to_text(std::strtod(result.c_str(), nullptr));
}

bool takes_vectors(const std::string& op) {
    return op == "x" || op == "y" || op == "z" || op == "distance";
}

std::optional<std::string> on_vectors(const std::string& op, const std::vector<std::string>& in) {
    const auto first = to_vector(in.front());
    const auto last = to_vector(in.back());
    if (!first || !last) return std::nullopt;
    if (op != "distance") return to_text(first->at(op[0] - 'x'));
    // The squares are stored first, so that no compiler fuses one with the sum.
    std::vector<double> squares;
    for (const std::size_t axis : {0, 1, 2}) {
        const double difference = first->at(axis) - last->at(axis);
        squares.push_back(difference * difference);
    }
    return to_text(std::sqrt(squares[0] + squares[1] + squares[2]));
}

}  // namespace lw::test::model
