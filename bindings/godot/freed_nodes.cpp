#include "freed_nodes.hpp"

#include "node_names.hpp"

namespace lw::godot {
namespace {

using Names = std::set<std::string>;

void save(lw_call* call) {
    for (const std::string& name : *static_cast<Names*>(call->user))
        lw_put(call->scene, "name", lw_text(name.c_str()));
}

void restore(lw_call* call) {
    Names& names = *static_cast<Names*>(call->user);
    names.clear();
    lw_value name{};
    for (std::size_t at = 0; lw_get(call->scene, "name", at, LW_TEXT, &name); ++at)
        names.emplace(name.text);
}

}  // namespace

// Only a component can put something into a save, so there is one for this list.
FreedNodes::FreedNodes(lw_scene scene) {
    const lw_type type = lw_define_type(scene, "freed nodes", nullptr);
    lw_set_hook(scene, type, LW_SAVE, save, &names_);
    lw_set_hook(scene, type, LW_RESTORE, restore, &names_);
    lw_attach(scene, type, nullptr, nullptr);
}

void FreedNodes::note(const std::string& name) {
    if (!is_made_up(name)) names_.insert(name);
}

}  // namespace lw::godot
