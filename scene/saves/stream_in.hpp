#pragma once

#include "kept_level.hpp"

namespace lw::detail {

/// Brings a level that is streamed out back into the scene, from that version of its file. If it
/// fails, the level stays out, and nothing is lost. Use it inside `Dispatcher::run`.
LoadResult stream_in(const SaveParts& in, LevelId level, const LevelPlan& plan);

}  // namespace lw::detail
