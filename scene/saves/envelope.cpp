#include "envelope.hpp"

#include <fmt/format.h>

#include <charconv>

#include "id.hpp"
#include "report.hpp"

namespace lw::detail {
namespace {

constexpr std::string_view signature = "levelwire-save ";
constexpr std::uint64_t version = 2;
constexpr auto as_bytes = "copy a save byte for byte: another encoding, such as UTF-16, breaks it";

std::string_view without_byte_order_mark(std::string_view bytes) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return bytes.substr(bytes.starts_with(mark) ? mark.size() : 0);
}

/// With the space after it.
std::uint64_t take_number(std::string_view& rest, int base) {
    const std::size_t size = rest.find(' ');
    if (size == std::string_view::npos) throw BadSave{"this save is cut off"};
    std::uint64_t number = 0;
    const auto [end, fault] = std::from_chars(rest.data(), rest.data() + size, number, base);
    if (fault != std::errc() || end != rest.data() + size)
        throw BadSave{"this save is damaged: its header cannot be read"};
    rest.remove_prefix(size + 1);
    return number;
}

}  // namespace

bool starts_like_save(std::string_view bytes) {
    return signature.starts_with(without_byte_order_mark(bytes).substr(0, signature.size()));
}

std::string seal(std::string_view body, bool has_streamed_out_levels) {
    return fmt::format("{}{} {} {:016x} {}\n", signature, has_streamed_out_levels ? version : 1,
                       body.size(), derive_id(body, 0), body);
}

std::string_view unseal(std::string_view save) {
    save = without_byte_order_mark(save);
    if (save.empty()) throw BadSave{"this save is empty"};
    if (signature.starts_with(save)) throw BadSave{"this save is cut off"};
    if (!save.starts_with(signature)) {
        throw BadSave{"this is not a levelwire save",
                      save.substr(0, 4).find('\0') != std::string_view::npos ? as_bytes : ""};
    }
    save.remove_prefix(signature.size());

    const std::uint64_t found = take_number(save, 10);
    if (found > version) {
        throw BadSave{fmt::format("this save has version {}, and is newer than this levelwire, "
                                  "which reads up to version {}",
                                  found, version),
                      "update the game"};
    }
    if (found == 0) throw BadSave{"this save is damaged: there is no version 0"};
    const std::uint64_t size = take_number(save, 10);
    const std::uint64_t checksum = take_number(save, 16);
    if (save.size() < size) {
        throw BadSave{fmt::format("this save is cut off: it has {} of its {} bytes",
                                  grouped(save.size()), fmt::group_digits(size)),
                      as_bytes};
    }
    const std::string_view body = save.substr(0, static_cast<std::size_t>(size));
    if (derive_id(body, 0) != checksum ||
        save.find_first_not_of("\r\n", body.size()) != std::string_view::npos)
        throw BadSave{"this save is damaged: its checksum does not match"};
    return body;
}

}  // namespace lw::detail
