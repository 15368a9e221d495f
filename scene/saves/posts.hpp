#pragma once

#include <span>
#include <string>
#include <vector>

#include "save_parts.hpp"

namespace lw::detail {

/// What `Scene::post` has queued for the next tick.
struct SavedPost {
    Value component;  ///< Its ID.
    std::string output;
    Value payload;
};

void capture_posts(const SaveParts& in, std::vector<SavedPost>& posts);

/// They replace those that are waiting.
void put_back_posts(const SaveParts& in, std::span<const SavedPost> posts);

}  // namespace lw::detail
