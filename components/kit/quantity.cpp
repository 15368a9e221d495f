#include "quantity.hpp"

#include <algorithm>
#include <cmath>

namespace lw::kit {

std::optional<Quantity> Quantity::read(Payload payload) {
    if (const auto number = payload.number()) return of(*number);
    const std::string whole = payload.text() + ',';
    Quantity quantity;
    for (std::string_view rest = whole; !rest.empty(); rest.remove_prefix(rest.find(',') + 1)) {
        std::string_view part = rest.substr(0, rest.find(','));
        part.remove_prefix(std::min(part.find_first_not_of(' '), part.size()));
        part = part.substr(0, part.find_last_not_of(' ') + 1);
        const auto number = Payload(part).number();
        if (part.empty() || !number || quantity.size == quantity.parts.size()) return std::nullopt;
        quantity.parts.at(quantity.size++) = *number;
    }
    return quantity;
}

bool Quantity::is_finite() const {
    return std::ranges::all_of(parts, [](double part) { return std::isfinite(part); });
}

std::string Quantity::text() const {
    std::string joined;
    for (std::size_t at = 0; at < size; ++at) {
        if (at != 0) joined += ',';
        Payload(parts.at(at)).append_to(joined);
    }
    return joined;
}

bool Quantity::write_to(Field& field) const {
    return size == 1 ? field.set(parts[0]) : field.set(text());
}

std::optional<bool> compare(Payload found, Comparison comparison, Payload wanted) {
    const auto left = Quantity::read(found);
    const auto right = Quantity::read(wanted);
    const bool are_numbers = left && right && (left->size == 1) == (right->size == 1);
    if (comparison == Comparison::equal || comparison == Comparison::not_equal) {
        const bool is_equal =
            are_numbers ? std::equal(right->parts.begin(), right->parts.begin() + right->size,
                                     left->parts.begin())
                        : found == wanted;
        return is_equal == (comparison == Comparison::equal);
    }
    if (!are_numbers || left->size != 1) return std::nullopt;
    switch (comparison) {
        case Comparison::less: return left->parts[0] < right->parts[0];
        case Comparison::greater: return left->parts[0] > right->parts[0];
        case Comparison::at_most: return left->parts[0] <= right->parts[0];
        default: return left->parts[0] >= right->parts[0];
    }
}

}  // namespace lw::kit
