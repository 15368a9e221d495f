#include "loans.hpp"

#include <map>
#include <set>

namespace lw::detail {
namespace {

/// It leaves out what the `loaded` levels have lent.
std::vector<Loan> loans_of(const SaveParts& in, std::span<const UnitIndex> units,
                           const std::set<const PrefabSet*>& loaded) {
    const Library& library = in.build.library;

    std::map<std::pair<std::string, std::string>, Loan> loans;
    std::set<const PrefabSet*> seen;
    std::vector<const PrefabSet*> gone;
    const auto add = [&](const std::string& borrower, const Borrowings& borrowed) {
        for (const auto& [name, prefab] : borrowed) {
            if (loaded.contains(prefab->set)) continue;
            loans.try_emplace({borrower, name},
                              Loan{borrower, name, prefab->set->level_path(), prefab});
            if (seen.insert(prefab->set).second) gone.push_back(prefab->set);
        }
    };
    for (const UnitIndex unit : units) {
        const Source& source = library.source(in.world.units[unit].source);
        if (in.world.units[unit].kind == Unit::Kind::level) {
            add(source.files.path, source.prefabs->borrowed());
            add(source.files.path, source.borrowed);
        } else if (source.definition != nullptr && !loaded.contains(source.definition->set) &&
                   seen.insert(source.definition->set).second) {
            gone.push_back(source.definition->set);
        }
    }
    // A level that has gone may have borrowed from another that has.
    for (std::size_t at = 0; at < gone.size();) {
        const PrefabSet& lender = *gone[at++];
        add(lender.level_path(), lender.borrowed());
    }

    std::vector<Loan> all;
    all.reserve(loans.size());
    for (auto& [key, loan] : loans) all.push_back(std::move(loan));
    return all;
}

}  // namespace

std::vector<Loan> find_loans(const SaveParts& in) {
    std::set<const PrefabSet*> loaded;
    for (const auto& [key, level] : in.build.library.levels())
        loaded.insert(in.build.library.source(level.source).prefabs.get());
    std::vector<UnitIndex> units;
    UnitsByAge::for_each(in.world.units, in.world.counters.units,
                         [&](UnitIndex unit) { units.push_back(unit); });
    return loans_of(in, units, loaded);
}

std::vector<Loan> find_loans_to(const SaveParts& in, std::span<const UnitIndex> units) {
    return loans_of(in, units, {});
}

}  // namespace lw::detail
