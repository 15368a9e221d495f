#include "value.hpp"

#include <algorithm>

#include "numbers.hpp"

namespace lw::detail {

Value Value::constant(std::string_view text, TextPool& pool) {
    TextBuffer buffer;
    const auto number = parse_number(text);
    if (number && write_number(*number, buffer) == text) return finite(*number);
    return joined(text, "", pool);
}

Value Value::joined(std::string_view left, std::string_view right, TextPool& pool) {
    const std::size_t size = left.size() + right.size();
    if (size == 0) return truth(false);
    char* const text = pool.allocate(size);
    std::copy(right.begin(), right.end(), std::copy(left.begin(), left.end(), text));
    return Value(Tagged::of_text({text, size}, Tagged::Kind::pooled_text));
}

Value Value::keep_text(Tagged payload, TextPool& pool) {
    // A handler may pass on a payload of another scene, and scenes share nothing.
    if (!payload.is_pooled() || !pool.holds(payload.characters())) {
        return joined({payload.characters(), payload.size()}, "", pool);
    }
    return share(payload);
}

}  // namespace lw::detail
