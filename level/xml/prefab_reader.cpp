#include "prefab_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <set>

#include <levelwire/convert.hpp>

#include "suggestion.hpp"
#include "tokens.hpp"

namespace lw::detail {
namespace {

using pugi::xml_node;

/// In the order of `Parameter::Type`.
constexpr std::array<std::string_view, 4> parameter_types{"text", "number", "truth", "component"};
/// An instance's own attributes, and itself.
constexpr std::array<std::string_view, 5> reserved_names{"name", "prefab", "position", "transform",
                                                         "THIS"};

/// "cell" for "parts/cell.prefab.xml".
std::string stem_of(std::string_view path) {
    path.remove_prefix(path.find_last_of("/\\") + 1);
    return std::string(path.substr(0, path.find('.')));
}

class PrefabReader {
public:
    PrefabReader(Reading& reading, ElementReader& file)
        : reading_(reading), plan_(reading.plan), file_(file) {}

    void read(xml_node element) {
        if (std::string_view(element.name()) == "prefabs") return read_library(element);
        check_attributes(element, {"name", "file", "extends"});
        const auto name = attribute(element, "name");
        if (!element.attribute("file").empty() && element == file_.xml().root()) {
            refuse(place_of(element), "a file's one prefab must be written out in it");
            return;
        }
        if (!element.attribute("file").empty()) return import(element, name);
        if ((!name || name->text.empty()) && element != file_.xml().root()) {
            refuse(place_of(element), "this prefab has no name").hint("add `name=\"...\"`");
            return;
        }
        const std::size_t number = define(element);
        give_name(plan_.prefabs[number].name, number, plan_.prefabs[number].place);
    }

private:
    void read_library(xml_node library) {
        for (const xml_node node : library.children()) {
            if (!is_element(node)) {
                file_.warn_of_text(node);
            } else if (std::string_view(node.name()) == "prefab") {
                read(node);
            } else {
                refuse(place_of(node), "`<prefabs>` holds nothing but `<prefab>` elements");
            }
        }
    }

    void import(xml_node element, const std::optional<Property>& name) {
        if (!element.attribute("extends").empty() || !element.find_child(is_element).empty()) {
            refuse(place_of(element), "this prefab is both in a file and written out here")
                .hint("to add to it, write a second prefab that `extends` it");
            return;
        }
        plan_.names_prefab_files = true;
        const Where named_at = attribute(element, "file")->text_place;
        const std::string path = file_.path_in(element.attribute("file"));
        const auto [known, is_new] = reading_.prefab_files.try_emplace(normal_path(path));
        const std::size_t errors = reading_.report.errors();
        if (is_new) read_file(path, named_at, known->second);

        if (const auto number = known->second) {
            give_name(name ? name->text : plan_.prefabs[*number].name, *number,
                      name ? name->text_place : named_at);
        } else if (name && is_new && errors == reading_.report.errors() &&
                   !plan_.prefab_names.contains(name->text)) {
            reading_.report
                .add(code::unknown_prefab, name->text_place,
                     "this file has no prefab " + ticked(name->text))
                .hint("a file of several needs no `name`: all keep their own");
        }
    }

    void read_file(const std::string& path, Where named_at, std::optional<std::size_t>& single) {
        if (reading_.depth >= reading_.limits.nesting) {
            reading_.report
                .add(code::nested_too_deep, named_at,
                     fmt::format("prefab files lead to each other deeper than the limit of {}",
                                 reading_.limits.nesting))
                .hint(limit_hint("name some of them in the level", "nesting"));
            return;
        }
        const auto source = reading_.open(path, named_at);
        if (source == nullptr) return;
        plan_.files.push_back(source);
        ElementReader file(reading_, source);
        PrefabReader reader(reading_, file);
        const xml_node root = file.xml().root();
        ++reading_.depth;
        if (std::string_view(root.name()) == "prefabs") {
            reader.read_library(root);
        } else if (std::string_view(root.name()) == "prefab") {
            reader.check_attributes(root, {"name", "extends"});
            // Known before its contents are read, since those may name this file again.
            single = plan_.prefabs.size();
            reader.define(root);
        } else if (!root.empty()) {
            refuse(named_at, "this file is a level")
                .hint("a prefab's file is one `<prefab>`, or one `<prefabs>`");
        }
        --reading_.depth;
    }

    std::size_t define(xml_node element) {
        const std::size_t number = plan_.prefabs.size();
        PrefabPlan& prefab = plan_.prefabs.emplace_back();
        const auto name = attribute(element, "name");
        prefab.name = name ? name->text : stem_of(file_.file().name());
        prefab.place = name ? name->text_place : place_of(element);
        prefab.extends = attribute(element, "extends");

        const bool was_in_prefab = std::exchange(file_.is_in_prefab, true);
        ++reading_.depth;
        std::set<std::pair<bool, std::string>> declared;
        for (const xml_node node : element.children()) read_member(node, prefab, declared);
        --reading_.depth;
        file_.is_in_prefab = was_in_prefab;
        return number;
    }

    void read_member(xml_node node, PrefabPlan& prefab,
                     std::set<std::pair<bool, std::string>>& declared) {
        const std::string_view tag = node.name();
        if (!is_element(node)) return file_.warn_of_text(node);
        if (tag == "script") return file_.read_script(node, prefab.contents);
        if (tag == "prefab") return read(node);
        if (is_meta(node)) {
            reading_.report.add(code::ignored_content, place_of(node),
                                "level data is ignored inside a prefab");
        } else if (tag != "param" && tag != "input" && tag != "output") {
            ComponentPlan part = file_.read_component(node, prefab.contents);
            prefab.contents.components.push_back(std::move(part));
        } else if (const auto name = attribute(node, "name"); !name || name->text.empty()) {
            refuse(place_of(node), fmt::format("this `<{}>` has no name", tag))
                .hint("add `name=\"...\"`");
        } else if (!declared.emplace(tag == "param", name->text).second) {
            refuse(name->text_place, ticked(name->text) + " is declared twice")
                .hint(tag == "param" ? "" : "an input and an output need different names too");
        } else if (tag == "param") {
            prefab.parameters.push_back(read_parameter(node, *name));
        } else {
            prefab.ports.push_back(read_port(node, *name));
        }
    }

    Parameter read_parameter(xml_node element, const Property& name) {
        check_attributes(element, {"name", "type", "value"});
        if (scan_letters(name.text) != name.text.size() ||
            std::ranges::count(reserved_names, name.text) != 0) {
            refuse(name.text_place, ticked(name.text) + " cannot be the name of a parameter")
                .hint(fmt::format("use letters, digits and `_`, and none of `{}`",
                                  fmt::join(reserved_names, "`, `")));
        }
        Parameter parameter{name.text, name.text_place, {}, attribute(element, "value")};
        const auto type = attribute(element, "type");
        if (!type) return parameter;
        if (const auto known = std::ranges::find(parameter_types, type->text);
            known != parameter_types.end()) {
            parameter.type = static_cast<Parameter::Type>(known - parameter_types.begin());
        } else {
            refuse(type->text_place, "a parameter has no type " + ticked(type->text))
                .hint(fmt::format("the types are `{}`", fmt::join(parameter_types, "`, `")));
        }
        return parameter;
    }

    Port read_port(xml_node element, const Property& name) {
        check_attributes(element, {"name", "state", "value"});
        const auto first = attribute(element, "value");
        const auto state = attribute(element, "state");
        const auto is_state = state ? read_truth_property(state->text) : first.has_value();
        if (!is_state) {
            refuse(state->text_place, "`state` must be a truth")
                .hint("write `state=\"true\"`; a first payload goes in `value`");
        } else if (first && !*is_state) {
            refuse(first->name_place, "only a state has a first payload");
        }
        const bool is_input = std::string_view(element.name()) == "input";
        return {name.text, name.text_place, is_input ? Direction::input : Direction::output,
                is_state.value_or(false), first};
    }

    void give_name(const std::string& name, std::size_t number, Where where) {
        const auto [known, is_new] = plan_.prefab_names.try_emplace(name, number);
        if (is_new || known->second == number) return;
        reading_.report
            .add(code::repeated_name, where,
                 fmt::format("there is a prefab {} already", ticked(name)))
            .hint("to vary a prefab, give the new one another name and `extends`")
            .note(plan_.prefabs[known->second].place, "this is the first");
    }

    void check_attributes(xml_node element, std::initializer_list<std::string_view> known) {
        for (const auto given : element.attributes()) {
            if (std::ranges::count(known, std::string_view(given.name())) != 0) continue;
            Suggestion suggestion(given.name());
            for (const std::string_view name : known) suggestion.consider(name);
            refuse(file_.xml().where(given.name()),
                   fmt::format("`<{}>` has no attribute {}", element.name(), ticked(given.name())))
                .hint(suggestion ? did_you_mean(suggestion.best())
                                 : fmt::format("it has `{}`",
                                               fmt::join(known.begin(), known.end(), "`, `")));
        }
    }

    std::optional<Property> attribute(xml_node element, const char* name) {
        if (element.attribute(name).empty()) return std::nullopt;
        return file_.read_attribute(element.attribute(name));
    }

    [[nodiscard]] Where place_of(xml_node element) const {
        return file_.xml().where(element.name());
    }

    Report::Entry refuse(Where where, std::string message) {
        return reading_.report.add(code::bad_prefab_element, where, std::move(message));
    }

    Reading& reading_;
    LevelPlan& plan_;
    ElementReader& file_;
};

}  // namespace

void read_prefabs(Reading& reading, ElementReader& file, xml_node element) {
    PrefabReader(reading, file).read(element);
}

}  // namespace lw::detail
