#pragma once

#include "image.hpp"

// A nameless component that the engine has attached has only its ID, which counts what has been
// spawned and attached before it. So that ID means nothing outside the scene that gave it.
namespace lw::detail {

/// Has the scene remember which of its components the save with that body is of.
void note_own_save(SceneCore& scene, const Image& image, std::string_view body);

/// Sets `Unit::attached_id` throughout a save, and has the scene remember the result. In a save
/// that the scene does not know, those of one type go by the order in which they were attached. It
/// throws `BadSave` if that leaves a doubt.
void find_attached(SceneCore& scene, Image& image, std::string_view body);

}  // namespace lw::detail
