#pragma once

#include <string>
#include <string_view>

// What stands around the body of a save: its version, its size and its checksum.
namespace lw::detail {

/// Thrown for a save that cannot be restored.
struct BadSave {
    std::string reason;
    std::string hint = {};
};

/// Also for one that is cut off, or empty.
bool starts_like_save(std::string_view bytes);

/// Version 1 has no streamed-out levels, and a reader of that would lose them.
std::string seal(std::string_view body, bool has_streamed_out_levels = false);
std::string_view unseal(std::string_view save);

}  // namespace lw::detail
