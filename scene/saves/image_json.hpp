#pragma once

#include <string>
#include <string_view>

#include "image.hpp"

// The body of a save, as docs/saves.md has it. Paths on disk start from `folder`.

namespace lw::detail {

std::string write_image(const Image& image, const BuildParts& parts, const std::string& folder);

/// Its levels have no files yet, apart from anonymous scripts. Throws `BadSave`.
Image read_image(std::string_view body, const BuildParts& parts, const std::string& folder);

}  // namespace lw::detail
