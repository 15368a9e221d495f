#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "level_plan.hpp"
#include "numbers.hpp"
#include "suggestion.hpp"
#include "tokens.hpp"
#include "xml_document.hpp"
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

bool is_script_source(xml_attribute attribute) {
    return is_one_of(attribute.name(), script_file_attributes) ||
           is_one_of(attribute.name(), script_text_attributes);
}

bool is_element(xml_node node) { return node.type() == pugi::node_element; }

/// An exporter writes a text property that happens to be called "script" with the same tag.
bool is_script(xml_node node) {
    return std::string_view(node.name()) == "script" && node.attribute("value").empty();
}

bool is_meta(xml_node node) { return std::string_view(node.attribute("type").value()) == "meta"; }

ScriptText whole_file(const std::shared_ptr<const SourceFile>& file) {
    return {std::string(file->text()), SourceMap(file)};
}

class LevelReader {
public:
    LevelReader(LevelPlan& plan, const Files& files, const Limits& limits, Report& report)
        : plan_(plan),
          files_(files),
          limits_(limits),
          report_(report),
          xml_(*plan.file, limits, report) {}

    void run() {
        if (!has_room()) return;
        for (const xml_node node : xml_.level().children()) {
            if (!is_element(node)) {
                warn_of_text(node);
            } else if (std::string_view(node.name()) == "script") {
                read_script(node);
            } else {
                ComponentPlan component = read_component(node);
                (is_meta(node) ? plan_.meta : plan_.components).push_back(std::move(component));
            }
        }
    }

private:
    bool has_room() {
        std::size_t count = 0;
        const xml_node one_too_many = xml_.level().find_child([&](xml_node node) {
            return is_element(node) && !is_script(node) && !is_meta(node) &&
                   ++count > limits_.components;
        });
        if (one_too_many.empty()) return true;
        report_too_many_components(xml_.where(one_too_many.name()), limits_, report_);
        return false;
    }

    ComponentPlan read_component(xml_node element) {
        ComponentPlan component{element.name(), {}, xml_.span(element.name()), {}, {}};
        for (const xml_attribute attribute : element.attributes()) {
            const std::string_view name = attribute.name();
            if (name == "name") {
                component.name_span = xml_.span(attribute.value());
                component.name = decode(attribute.value());
            } else if (name != "type" || !is_meta(element)) {
                component.properties.push_back({attribute.name(), decode(attribute.value()),
                                                xml_.span(attribute.name()),
                                                xml_.span(attribute.value())});
            }
        }
        for (const xml_node child : element.children()) {
            if (!is_element(child)) {
                warn_of_text(child);
            } else if (is_script(child)) {
                read_script(child);
            } else {
                component.properties.push_back(read_property(child));
            }
        }
        warn_if_meant_as_script(element, component.name.empty());
        return component;
    }

    Property read_property(xml_node element) {
        const Span name = xml_.span(element.name());
        if (warn_if_misplaced(element))
            return {element.name(), {}, name, name, Property::Flaw::no_value};
        Property property{element.name(), {}, name, name};
        if (const xml_attribute value = element.attribute("value"); !value.empty()) {
            property.text = decode(value.value());
            property.text_span = xml_.span(value.value());
        } else if (property.name == "transform") {
            for (const char* axis : {"dx", "dy", "dz", "dw"})
                add_coordinates(element.child(axis), 4, property);
        } else if (!element.attribute("x").empty()) {
            add_coordinates(element, 2, property);
        } else if (element.first_attribute().empty() && element.find_child(is_element).empty()) {
            for (const xml_node text : element.children()) {
                property.text +=
                    text.type() == pugi::node_cdata ? text.value() : decode(text.value());
                property.text_span = xml_.span(text.value());
            }
            property.text.erase(0, property.text.find_first_not_of(xml_spaces));
            property.text.erase(property.text.find_last_not_of(xml_spaces) + 1);
        } else {
            property.flaw = Property::Flaw::no_value;
        }
        return property;
    }

    void add_coordinates(xml_node element, std::size_t fewest, Property& property) {
        constexpr std::array axes{"x", "y", "z", "w"};
        for (std::size_t i = 0; i < axes.size() && property.flaw == Property::Flaw::none; ++i) {
            const xml_attribute coordinate = element.attribute(axes[i]);
            if (coordinate.empty()) {
                if (i < fewest) property.flaw = Property::Flaw::no_value;
                return;
            }
            const std::string text = decode(coordinate.value());
            if (text.empty() || !parse_number(text)) {
                property = {property.name, text, property.name_span, xml_.span(coordinate.value()),
                            Property::Flaw::bad_coordinate};
            } else {
                property.text += (property.text.empty() ? "" : ",") + text;
            }
        }
    }

    void read_script(xml_node element) {
        ScriptText inside = decode_script_element(plan_.file, xml_.script_text(element), report_);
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

        if (has_text) {
            add_script(compile(std::move(inside), limits_, report_));
        } else if (source.empty()) {
            refuse_unknown_source(element);
        } else if (is_one_of(source.name(), script_file_attributes)) {
            add_script(compile_file(source));
        } else {
            auto script = decode_script_attribute(plan_.file, xml_.span(source.value()), report_);
            add_script(compile(std::move(script), limits_, report_));
        }
    }

    std::shared_ptr<const CompiledScript> compile_file(xml_attribute source) {
        const std::string path = resolve_path(plan_.file->name(), decode(source.value()));
        const auto [compiled, is_new] = compiled_files_.try_emplace(path);
        if (!is_new) return compiled->second;
        if (const auto file = files_.open(path, xml_.where(source.value()), report_)) {
            compiled->second = compile(whole_file(file), limits_, report_);
        }
        return compiled->second;
    }

    void add_script(std::shared_ptr<const CompiledScript> script) {
        if (script != nullptr) plan_.scripts.push_back(std::move(script));
    }

    void refuse_unknown_source(xml_node element) {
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
    bool warn_if_misplaced(xml_node property) {
        warn_if_meant_as_script(property, false);
        const auto is_more = [](xml_node node) {
            return is_script(node) || !node.attribute("name").empty();
        };
        const xml_node misplaced = is_more(property) ? property : property.find_node(is_more);
        if (misplaced.empty()) return false;
        report_
            .add(code::ignored_content, xml_.where(misplaced.name()),
                 fmt::format("this is ignored: a {} cannot stand inside another element here",
                             is_script(misplaced) ? "script" : "component"))
            .hint("move it up, so that it is directly inside `<level>`");
        return true;
    }

    /// With stand-ins any tag is a type, so the slip would lose the script without a word.
    void warn_if_meant_as_script(xml_node element, bool is_nameless_component) {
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

    void warn_of_text(xml_node node) {
        const std::string_view text = node.value();
        // Examples write "..." for what they leave out.
        const std::size_t start = text.find_first_not_of(". \t\n");
        if (start == std::string_view::npos || text.substr(start).starts_with("…")) return;
        report_.add(code::ignored_content, xml_.where(node.value() + start), "this text is ignored")
            .hint(
                "a script goes inside `<script>`, a property in an attribute, and a comment "
                "inside `<!-- -->`");
    }

    std::string decode(const char* raw) {
        return decode_value(*plan_.file, xml_.span(raw), report_);
    }

    LevelPlan& plan_;
    const Files& files_;
    const Limits& limits_;
    Report& report_;
    XmlDocument xml_;
    std::map<std::string, std::shared_ptr<const CompiledScript>> compiled_files_;
};

}  // namespace

LevelPlan read_level(std::shared_ptr<const SourceFile> file, const Files& files,
                     const Limits& limits, Report report) {
    LevelPlan plan;
    plan.file = std::move(file);
    if (plan.file != nullptr && plan.file->name().ends_with(".script")) {
        if (auto script = compile(whole_file(plan.file), limits, report)) plan.scripts = {script};
    } else if (plan.file != nullptr) {
        LevelReader(plan, files, limits, report).run();
    }
    plan.has_errors = report.errors() != 0;
    plan.diagnostics = report.take();
    return plan;
}

void report_too_many_components(Where where, const Limits& limits, Report& report) {
    report
        .add(code::too_many_components, where,
             fmt::format("there are more components than the limit of {}",
                         grouped(limits.components)))
        .hint(limit_hint("load fewer at a time", "components"));
}

}  // namespace lw::detail
