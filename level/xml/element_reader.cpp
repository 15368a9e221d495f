#include "element_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <levelwire/convert.hpp>

#include "numbers.hpp"
#include "suggestion.hpp"
#include "tokens.hpp"
#include "xml_text.hpp"

namespace lw::detail {
namespace {

using pugi::xml_attribute;
using pugi::xml_node;

constexpr std::array script_file_attributes{"file", "path"};
constexpr std::array script_text_attributes{"content", "code", "script"};

bool is_one_of(std::string_view name, const auto& names) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

/// For a name that cannot be a tag.
bool is_named_property(xml_node node) {
    return std::string_view(node.name()) == "property" && !node.attribute("name").empty();
}

/// Its text becomes a script's truth, since an entity would pass "False" on as true.
void read_as_truth(Property& property) {
    const auto truth = read_truth_property(property.text);
    if (!truth || property.flaw != Property::Flaw::none) return;
    property.text = *truth ? "1" : "";
    property.form = Property::Form::truth;
}

/// `<note/>` holds the empty text, but `<mesh path="a"/>` has its value in a form we do not know.
bool holds_text(xml_node element) {
    return element.find_child(is_element).empty() &&
           (element.first_attribute().empty() || !element.first_child().empty());
}

bool is_script_source(xml_attribute attribute) {
    return is_one_of(attribute.name(), script_file_attributes) ||
           is_one_of(attribute.name(), script_text_attributes);
}

bool has_pipe(const CompiledScript& script) {
    return std::ranges::any_of(script.program->nodes, &Node::is_pipe);
}

}  // namespace

bool is_element(xml_node node) { return node.type() == pugi::node_element; }

/// An exporter writes a text property that happens to be called "script" with the same tag.
bool is_script(xml_node node) {
    return std::string_view(node.name()) == "script" && node.attribute("value").empty();
}

bool is_meta(xml_node node) { return std::string_view(node.attribute("type").value()) == "meta"; }

ScriptText whole_file(const std::shared_ptr<const SourceFile>& file) {
    return {std::string(file->text()), SourceMap(file)};
}

std::shared_ptr<const CompiledScript> compile_for(Reading& reading, ScriptText script) {
    auto compiled = compile(script, reading.files.functions(), reading.limits, reading.report);
    if (compiled != nullptr) return reading.plan.scripts.emplace_back(std::move(compiled));
    reading.plan.broken_scripts.push_back(std::make_shared<const ScriptText>(std::move(script)));
    return nullptr;
}

ComponentPlan ElementReader::read_component(xml_node element, Contents& around) {
    ComponentPlan component{element.name(), {}, xml_.where(element.name()), {}, {}};
    for (const xml_attribute attribute : element.attributes()) {
        const std::string_view name = attribute.name();
        if (name == "name") {
            component.name_place = xml_.where(attribute.value());
            component.name = decode(attribute.value());
        } else if (name != "type" || !is_meta(element)) {
            component.properties.push_back(read_attribute(attribute));
        }
    }
    for (const xml_node child : element.children()) {
        if (!is_element(child)) {
            warn_of_text(child);
        } else if (is_script(child)) {
            read_script(child, around);
        } else {
            component.properties.push_back(read_property(child));
        }
    }
    warn_if_meant_as_script(element, component.name.empty());
    return component;
}

Property ElementReader::read_property(xml_node element) {
    const Where name = xml_.where(element.name());
    if (warn_if_misplaced(element))
        return {element.name(), {}, name, name, Property::Flaw::no_value};
    Property property{element.name(), {}, name, name};
    if (is_named_property(element)) property.name = decode(element.attribute("name").value());
    if (const xml_attribute value = element.attribute("value"); !value.empty()) {
        property.text = decode(value.value());
        property.text_place = xml_.where(value.value());
    } else if (property.name == "transform") {
        for (const char* axis : {"dx", "dy", "dz", "dw"})
            add_coordinates(element.child(axis), 4, property);
    } else if (!element.attribute("x").empty()) {
        add_coordinates(element, 2, property);
    } else if (holds_text(element)) {
        read_text(element, property);
    } else {
        property.flaw = Property::Flaw::no_value;
    }
    if (std::string_view(element.attribute("type").value()) == "truth") read_as_truth(property);
    return property;
}

void ElementReader::read_text(xml_node element, Property& property) {
    TextPieces pieces = xml_.text_of(element);
    if (std::string_view(element.attribute("xml:space").value()) != "preserve")
        trim_pieces(*file_, pieces);
    if (pieces.empty()) return;
    property.text = decode_pieces(file_, pieces, report_).text;
    property.text_place = {file_.get(), {pieces.front().span.begin, pieces.back().span.end}};
}

void ElementReader::add_coordinates(xml_node element, std::size_t fewest, Property& property) {
    constexpr std::array axes{"x", "y", "z", "w"};
    for (std::size_t i = 0; i < axes.size() && property.flaw == Property::Flaw::none; ++i) {
        const xml_attribute coordinate = element.attribute(axes[i]);
        if (coordinate.empty()) {
            if (i < fewest) {
                property.flaw = Property::Flaw::no_value;
            } else if (!element.attribute("w").empty()) {
                property.text += ",0";
            }
            continue;
        }
        const std::string text = decode(coordinate.value());
        if (is_parameter(text) && is_in_prefab) property.form = Property::Form::coordinates;
        if (text.empty() || !(parse_number(text) || (is_parameter(text) && is_in_prefab))) {
            property = {property.name, text, property.name_place, xml_.where(coordinate.value()),
                        Property::Flaw::bad_coordinate};
        } else {
            property.text += (property.text.empty() ? "" : ",") + text;
        }
    }
}

void ElementReader::read_script(xml_node element, Contents& around) {
    ScriptText inside = decode_pieces(file_, xml_.text_of(element), report_);
    const bool has_text = scan_gap(inside.text) != inside.text.size();
    xml_attribute source;
    for (const xml_attribute attribute : element.attributes()) {
        if (!is_script_source(attribute)) continue;
        if (has_text || !source.empty()) {
            report_
                .add(code::bad_script_element, xml_.where(attribute.name()),
                     "this element holds two scripts")
                .hint("give each a `<script>` of its own");
            return;
        }
        source = attribute;
    }

    const auto& broken = reading_.plan.broken_scripts;
    const std::size_t broken_before = broken.size();
    std::shared_ptr<const CompiledScript> compiled;
    if (has_text) {
        compiled = compile_text(std::move(inside));
    } else if (source.empty()) {
        refuse_unknown_source(element);
    } else if (is_one_of(source.name(), script_file_attributes)) {
        compiled = compile_file(source);
    } else {
        compiled = compile_text(decode_pieces(file_, {{xml_.span(source.value())}}, report_));
    }
    if (compiled != nullptr) around.scripts.push_back({compiled, around.components.size()});
    if (broken.size() != broken_before) around.broken_scripts.push_back(broken.back());
}

std::shared_ptr<const CompiledScript> ElementReader::compile_text(ScriptText script) {
    script.may_have_parameters = is_in_prefab;
    return compile_for(reading_, std::move(script));
}

std::shared_ptr<const CompiledScript> ElementReader::compile_file(xml_attribute source) {
    const std::string path = path_in(source);
    const auto [compiled, is_new] = reading_.script_files.try_emplace({path, is_in_prefab});
    if (!is_new) return compiled->second;
    const auto file = reading_.open(path, xml_.where(source.value()));
    auto script = file != nullptr ? compile_text(whole_file(file)) : nullptr;
    // A file of `key=value` lines compiles. It would do nothing, but traces and pictures show it.
    if (script != nullptr && (!file->provenance().is_private || has_pipe(*script)))
        compiled->second = std::move(script);
    return compiled->second;
}

std::string ElementReader::path_in(xml_attribute attribute) {
    return resolve_path(file_->name(), decode(attribute.value()));
}

Property ElementReader::read_attribute(xml_attribute attribute) {
    return {attribute.name(), decode(attribute.value()), xml_.where(attribute.name()),
            xml_.where(attribute.value())};
}

void ElementReader::refuse_unknown_source(xml_node element) {
    const xml_attribute unknown = element.find_attribute(
        [](xml_attribute attribute) { return std::string_view(attribute.name()) != "name"; });
    if (unknown.empty()) return;
    Suggestion suggestion(unknown.name());
    for (const char* known : script_file_attributes) suggestion.consider(known);
    for (const char* known : script_text_attributes) suggestion.consider(known);
    report_
        .add(code::bad_script_element, xml_.where(unknown.name()),
             fmt::format("a script has no attribute {}", ticked(unknown.name())))
        .hint(suggestion ? did_you_mean(suggestion.best())
                         : "name its file with `file`, or write it with `content`");
}

/// Inside a component, elements are properties. This finds those that were meant as more.
bool ElementReader::warn_if_misplaced(xml_node property) {
    warn_if_meant_as_script(property, false);
    const auto is_more = [](xml_node node) {
        return is_script(node) || (!node.attribute("name").empty() && !is_named_property(node));
    };
    const xml_node misplaced = is_more(property) ? property : property.find_node(is_more);
    if (misplaced.empty()) return false;
    report_
        .add(code::ignored_content, xml_.where(misplaced.name()),
             fmt::format("this is ignored: a {} cannot stand inside another element here",
                         is_script(misplaced) ? "script" : "component"))
        .hint("move it up, so that it is directly inside `<level>` or `<prefab>`");
    return true;
}

/// With stand-ins any tag is a type, so the slip would lose the script without a word.
void ElementReader::warn_if_meant_as_script(xml_node element, bool is_nameless_component) {
    if (std::string_view(element.name()) == "script" || is_meta(element)) return;
    if (!is_nameless_component && element.find_attribute(is_script_source).empty()) return;
    Suggestion suggestion(element.name());
    suggestion.consider("script");
    if (!suggestion) return;
    report_
        .add(code::ignored_content, xml_.where(element.name()),
             fmt::format("`<{}>` is not read as a script", element.name()))
        .hint(did_you_mean("<script>"));
}

void ElementReader::warn_of_text(xml_node node) {
    const std::string_view text = node.value();
    // Examples write "..." for what they leave out.
    const std::size_t start = text.find_first_not_of(". \t\n");
    if (start == std::string_view::npos || text.substr(start).starts_with("…")) return;
    report_.add(code::ignored_content, xml_.where(node.value() + start), "this text is ignored")
        .hint(text.substr(start).starts_with("\u00A0")
                  ? "it starts with a no-break space; indent with plain ones"
                  : "a script goes inside `<script>`, a property in an attribute, and a comment "
                    "inside `<!-- -->`");
}

std::string ElementReader::decode(const char* raw) {
    return decode_value(*file_, xml_.span(raw), report_);
}

}  // namespace lw::detail
