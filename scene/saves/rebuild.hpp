#pragma once

#include "draft.hpp"
#include "snapshots.hpp"

namespace lw::detail {

/// Makes the scene what the image says, as far as its levels allow as they are now. All or nothing:
/// false if there were errors, which the scene reports. It must have settled.
bool rebuild(const SaveParts& in, Snapshots& snapshots, Image image, Purpose purpose);

/// All of the report. After a failure, that leaves out what would have been lost.
std::vector<Diagnostic> findings_of_rebuild(Report& report, bool is_done);

}  // namespace lw::detail
