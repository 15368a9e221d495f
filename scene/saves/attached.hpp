#pragma once

#include <string_view>

#include "image.hpp"
#include "known_saves.hpp"

// A nameless component that the engine has attached has only its ID, which counts what has been
// spawned and attached before it. So that ID means nothing outside the scene that gave it.

namespace lw::detail {

/// Notes which of the scene's components the save with that body is of.
void note_own_save(KnownSaves& known_saves, const Image& image, std::string_view body);

/// Sets `Unit::attached_id` throughout a save, and notes the result. In a save that the scene does
/// not know, those of one type go by the order in which they were attached. It throws `BadSave` if
/// that leaves a doubt.
void find_attached(const Components& components, KnownSaves& known_saves, Image& image,
                   std::string_view body);

}  // namespace lw::detail
