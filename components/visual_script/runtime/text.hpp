#pragma once

#include <array>
#include <bit>
#include <string>
#include <utility>

namespace lw::vscript {

/// A script's `string`. AngelScript aligns values to four bytes alone, so this holds nothing but
/// the bytes of a pointer.
class Text {
public:
    Text() = default;
    explicit Text(std::string_view text)
        : owned_(std::bit_cast<Bytes>(text.empty() ? nullptr : new std::string(text))) {}
    Text(const Text& other) : Text(other.get()) {}
    Text& operator=(Text other) {
        std::swap(owned_, other.owned_);
        return *this;
    }
    ~Text() { delete std::bit_cast<std::string*>(owned_); }

    [[nodiscard]] std::string_view get() const {
        const auto* text = std::bit_cast<const std::string*>(owned_);
        return text != nullptr ? std::string_view(*text) : "";
    }

private:
    using Bytes = std::array<std::byte, sizeof(void*)>;

    Bytes owned_ = std::bit_cast<Bytes>(static_cast<std::string*>(nullptr));
};

}  // namespace lw::vscript
