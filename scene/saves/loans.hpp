#pragma once

#include "image.hpp"

// The prefabs that levels have borrowed from each other. Both lists are in the order of their
// borrowers and prefabs.
namespace lw::detail {

/// Those whose lenders have been unloaded.
std::vector<Loan> find_loans(const SaveParts& in);

/// All that these units have borrowed, since any lender may go while they are streamed out.
std::vector<Loan> find_loans_to(const SaveParts& in, std::span<const UnitIndex> units);

}  // namespace lw::detail
