#include <levelwire/payload.hpp>

#include "id.hpp"
#include "numbers.hpp"

namespace lw {
namespace detail {

static_assert(sizeof(Tagged) == 16);

Tagged Tagged::of_non_finite(double number) {
    // As text they are no numbers, so the operator that meets one warns.
    if (number > 0) return of_text("inf");
    return of_text(number < 0 ? "-inf" : "nan");
}

std::string_view spell_out(Tagged plain, TextBuffer& buffer) {
    if (!plain.is_true()) return "";
    if (plain.kind() == Tagged::Kind::id) return write_id(plain.bits(), buffer);
    return write_number(plain.number(), buffer);
}

std::optional<double> read_number(Tagged value) {
    TextBuffer buffer;
    return parse_number(text_of(value, buffer));
}

bool spelt_alike(Tagged left, Tagged right) {
    if (left.kind() == Tagged::Kind::id && right.kind() == Tagged::Kind::id)
        return left.bits() == right.bits();
    TextBuffer left_buffer;
    TextBuffer right_buffer;
    return text_of(left, left_buffer) == text_of(right, right_buffer);
}

}  // namespace detail

std::string Payload::text() const {
    std::string text;
    append_to(text);
    return text;
}

void Payload::append_to(std::string& text) const {
    detail::TextBuffer buffer;
    text += detail::text_of(tagged_, buffer);
}

}  // namespace lw
