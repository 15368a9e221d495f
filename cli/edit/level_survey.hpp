#pragma once

#include "live/messages.hpp"
#include "session.hpp"

// What the editor asks about a level. Both work while the level's data files are unfinished.
namespace lw::cli {

/// The names of the level's components that are made from that data file, each with its `owner`.
Message users_of(const std::string& file, const std::string& level, const Setup& setup);

/// The level's components, as the JSON lines protocol describes them.
Message components_of(const std::string& level, const Setup& setup);

}  // namespace lw::cli
