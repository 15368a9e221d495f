#include "former_names.hpp"

#include <utility>

namespace lw::cli {

void FormerNames::add(Component gone, std::string_view name) {
    // After a restore, another component may have had the same ID.
    for (Recent* recent : {&numbered_, &chosen_}) {
        recent->newer.erase(gone);
        recent->older.erase(gone);
    }
    if (name.empty()) return;
    Recent& recent = name.find('#') != std::string_view::npos ? numbered_ : chosen_;
    if (recent.newer.size() == least_kept) recent.older = std::exchange(recent.newer, {});
    recent.newer.emplace(gone, name);
}

std::string_view FormerNames::find(Component gone) const {
    for (const auto* names : {&numbered_.newer, &numbered_.older, &chosen_.newer, &chosen_.older}) {
        if (const auto found = names->find(gone); found != names->end()) return found->second;
    }
    return {};
}

}  // namespace lw::cli
