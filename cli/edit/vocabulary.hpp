#pragma once

#include "live/messages.hpp"

namespace lw::cli {

/// The node types of all four kinds of file, from the tables that their readers use.
/// editor/src/vocabulary.ts has its shape.
Message vocabulary();
/// The part of it that is for visual scripts.
Message script_vocabulary();

}  // namespace lw::cli
