#include "node_names.hpp"

namespace lw::godot {
namespace {

std::string path_from(const Variant& root, const Variant& node) {
    std::string name = node.ask("get_name").text();
    const Variant parent = node.ask("get_parent");
    if (parent.id() == root.id()) return name;
    // A name that is unique only inside an instanced scene is shared by all its instances.
    if (node.ask("is_unique_name_in_owner").truth() &&
        root.ask("get_node_or_null", '%' + name).id() == node.id()) {
        return name;
    }
    return path_from(root, parent) + '/' + name;
}

}  // namespace

std::string name_in_level(const Variant& node, const Variant& root) {
    if (!node.ask("is_inside_tree").truth() || node.ask("is_class", "LevelwireLevel").truth())
        return "";
    if (node.id() == root.id()) return node.ask("get_name").text();
    return root.ask("is_ancestor_of", node).truth() ? path_from(root, node) : "";
}

}  // namespace lw::godot
