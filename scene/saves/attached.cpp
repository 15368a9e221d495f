#include "attached.hpp"

#include <fmt/format.h>

#include "envelope.hpp"
#include "id.hpp"

namespace lw::detail {
namespace {

struct OfOneType {
    std::vector<Unit*> saved;
    std::vector<std::uint64_t> present;  ///< Their IDs. Both lists are oldest first.
};

std::map<std::string_view, OfOneType> sort_by_type(const Components& components,
                                                   std::span<Unit* const> units) {
    std::map<std::string_view, OfOneType> types;
    for (Unit* unit : units) types[unit->components.front().type].saved.push_back(unit);
    components.for_each([&](ComponentIndex component) {
        const ComponentRow& row = components.row(component);
        const auto type = row.is_attached && row.name == 0
                              ? types.find(components.type(component).type_name)
                              : types.end();
        if (type != types.end()) type->second.present.push_back(row.id);
    });
    return types;
}

/// If there are more on one side, the IDs must show that those came last.
void pair_in_order(std::string_view type, const OfOneType& of_type) {
    const auto& [saved, present] = of_type;
    for (std::size_t at = 0; at < std::min(saved.size(), present.size()); ++at) {
        saved[at]->attached_id = present[at];
        if (saved.size() == present.size() || saved[at]->components.front().id == present[at])
            continue;
        throw BadSave{
            fmt::format("this save has {} nameless {} and the engine has attached {}, so which is "
                        "which cannot be told",
                        grouped(saved.size()), ticked(type), grouped(present.size())),
            "give them names, or attach as many as there were, in the same order"};
    }
}

}  // namespace

void note_own_save(KnownSaves& known_saves, const Image& image, std::string_view body) {
    if (std::ranges::any_of(image.units, &Unit::is_attached_nameless))
        known_saves.add(derive_id(body, 0), {});
}

void find_attached(const Components& components, KnownSaves& known_saves, Image& image,
                   std::string_view body) {
    std::vector<Unit*> units;
    for (Unit& unit : image.units) {
        if (unit.is_attached_nameless()) units.push_back(&unit);
    }
    if (units.empty()) return;

    const std::uint64_t hash = derive_id(body, 0);
    if (const KnownSaves::Ids* known = known_saves.find(hash)) {
        for (std::size_t at = 0; at < units.size(); ++at) {
            units[at]->attached_id =
                at < known->size() ? (*known)[at] : units[at]->components.front().id;
        }
    }
    const auto is_here = [&](const Unit* unit) {
        return components.find_id(unit->attached_id) != 0;
    };
    for (const auto& [type, of_type] : sort_by_type(components, units)) {
        // An engine may also destroy all of its own, and attach them again.
        const bool is_known = of_type.saved.front()->attached_id != 0;
        const bool are_replaced = of_type.saved.size() == of_type.present.size() &&
                                  std::ranges::none_of(of_type.saved, is_here);
        if (!is_known || are_replaced) pair_in_order(type, of_type);
    }
    KnownSaves::Ids ids(units.size());
    std::ranges::transform(units, ids.begin(), &Unit::attached_id);
    known_saves.add(hash, std::move(ids));
}

}  // namespace lw::detail
