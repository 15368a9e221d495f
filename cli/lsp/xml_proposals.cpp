// Completion of tags, of properties and of their values.

#include "proposals.hpp"

namespace lw::cli::language {
namespace {

using Kind = Proposals::Kind;

void add_plain(Proposals& out, Kind kind, std::initializer_list<std::string_view> words) {
    for (const std::string_view word : words) {
        if (kind != Kind::property || !out.cursor.value_of(word)) out.add(kind, word, word);
    }
}

void add_properties(Proposals& out, const TypeSchema* type) {
    if (type == nullptr) return;
    for (const MemberSchema& property : type->properties) {
        if (!out.cursor.value_of(property.name)) {
            out.add(Kind::property, property.name, property.name,
                    [&] { return describe_property(property); });
        }
    }
}

/// The one that an instance or a spawner names.
const detail::PrefabDefinition* prefab_in_tag(const Proposals& out) {
    return detail::find_prefab(out.cursor.value_of("prefab").value_or(""), {}, {out.all.prefabs});
}

void add_tags(Proposals& out) {
    const std::string_view parent = out.cursor.parent;
    if (parent.empty()) return add_plain(out, Kind::keyword, {"level", "prefab", "prefabs"});
    if (parent == "prefabs") return add_plain(out, Kind::keyword, {"prefab"});
    if (parent != "level" && parent != "prefab")
        return add_properties(out, out.all.find_type(parent));
    add_plain(out, Kind::keyword, {"script", "instance", "prefab"});
    if (parent == "prefab") add_plain(out, Kind::keyword, {"param", "input", "output"});
    for (const TypeSchema& type : out.all.in.schema.types) {
        if (type.name != StandIns::open_type) {
            out.add(Kind::type, type.name, type.name, [&] {
                return Description{{}, type.description};
            });
        }
    }
    // With no schema, the level's own tags are all that is known of the engine's types.
    std::string_view last;
    for (const analysis::Part& part : out.all.parts) {
        if (part.placed == nullptr || part.type == nullptr ||
            part.type->name != StandIns::open_type || part.placed->plan->type == last)
            continue;
        last = part.placed->plan->type;
        if (last != out.cursor.tag) out.add(Kind::type, last, last);
    }
}

void add_attributes(Proposals& out) {
    const std::string_view tag = out.cursor.tag;
    if (tag == "level" || tag == "prefabs") return;
    if (tag == "script") return add_plain(out, Kind::property, {"file", "content"});
    add_plain(out, Kind::property, {"name"});
    if (tag == "prefab") return add_plain(out, Kind::property, {"extends", "file"});
    if (tag == "param") return add_plain(out, Kind::property, {"type", "value"});
    if (tag == "input" || tag == "output")
        return add_plain(out, Kind::property, {"state", "value"});
    if (tag == "instance") add_plain(out, Kind::property, {"prefab", "position"});
    add_properties(out, out.all.find_type(tag));
    const detail::PrefabDefinition* prefab = prefab_in_tag(out);
    if (prefab == nullptr) return;
    for (const detail::Parameter& parameter : prefab->parameters) {
        if (!out.cursor.value_of(parameter.name)) {
            out.add(Kind::parameter, parameter.name, parameter.name,
                    [&] { return describe(parameter); });
        }
    }
}

void add_attribute_values(Proposals& out) {
    using Type = detail::Parameter::Type;
    const std::string_view attribute = out.cursor.attribute;
    if (attribute == "prefab" || attribute == "extends") return out.add_prefabs();
    if (out.cursor.tag == "param" && attribute == "type")
        return add_plain(out, Kind::word, {"text", "number", "truth", "component"});
    const TypeSchema* type = out.all.find_type(out.cursor.tag);
    const MemberSchema* property =
        type != nullptr ? find_named(type->properties, attribute) : nullptr;
    const detail::PrefabDefinition* prefab = prefab_in_tag(out);
    const detail::Parameter* parameter =
        prefab != nullptr ? find_named(prefab->parameters, attribute) : nullptr;
    const auto is = [&](std::string_view name, Type of_parameter) {
        return property != nullptr ? property->type == name
                                   : parameter != nullptr && parameter->type == of_parameter;
    };
    if (is("component", Type::component)) out.add_components(false);
    if (is("truth", Type::truth) || attribute == "state")
        add_plain(out, Kind::word, {"true", "false"});
    if (attribute != "name") out.add_parameters();
}

}  // namespace

void propose_in_xml(Proposals& proposals) {
    const Cursor& cursor = proposals.cursor;
    std::string_view typed =
        proposals.at.text.substr(cursor.start, proposals.at.offset - cursor.start);
    if (typed.find('\n') != std::string_view::npos) return;
    const bool is_parameter = typed.starts_with('$');
    if (is_parameter) typed.remove_prefix(1);
    proposals.begin(cursor.start, typed);
    if (is_parameter) return proposals.add_parameters();
    if (cursor.in == Cursor::In::tag) return add_tags(proposals);
    cursor.in == Cursor::In::attribute_name ? add_attributes(proposals)
                                            : add_attribute_values(proposals);
}

}  // namespace lw::cli::language
