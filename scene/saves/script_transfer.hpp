#pragma once

#include "draft.hpp"

namespace lw::detail {

/// Adds the draft's scripts, and sets the alarms of its components. A statement that the image has
/// goes on from there, with its delays, and the others are left to start up, with the memories of
/// those that they replace.
void transfer_scripts(const SaveParts& in, SceneDraft& draft, Purpose purpose, Resumed resumed,
                      Report& report);

}  // namespace lw::detail
