#include <fmt/format.h>

#include <algorithm>

#include "characters.hpp"
#include "numbers.hpp"
#include "property_reader.hpp"
#include "scene_core.hpp"
#include "spawning.hpp"
#include "suggestion.hpp"

namespace lw {
namespace detail {

std::optional<bool> read_truth_property(std::string_view text) {
    const std::string lower = lower_ascii(text);
    if (lower == "true" || lower == "1") return true;
    if (lower == "false" || lower == "0") return false;
    return std::nullopt;
}

void PropertyReader::check_declared() {
    for (const DeclaredProperty& declared : type_.properties) {
        // Each that is missing is compared with each that is given.
        const bool is_worth_a_search = type_.properties.size() * plan_.properties.size() <= 10'000;
        if (is_worth_a_search && find(declared.name) == nullptr) warn_if_misspelt(declared);
        const auto text = required_text(declared.name, declared.type == Convert<bool>::name);
        if (text && !declared.accepts(*text)) refuse_as(declared.name, declared.type);
    }
}

std::optional<std::string_view> PropertyReader::required_text(std::string_view name,
                                                              bool as_truth) {
    if (const Property* property = find(name)) {
        if (!is_sound(*property, index_, report_)) return std::nullopt;
        if (as_truth && property->form == Property::Form::truth && property->text.empty())
            return "0";
        return property->text;
    }
    const DeclaredProperty* declared = type_.declared_property(name);
    if (declared != nullptr && declared->default_text) return *declared->default_text;
    report_
        .add(code::bad_property, plan_.type_place,
             fmt::format("this {} needs the property {}", ticked(plan_.type), ticked(name)))
        .hint(fmt::format("add `{}=\"...\"`", name));
    return std::nullopt;
}

std::string PropertyReader::component_name(std::string_view name) {
    const auto text = required_text(name);
    if (!text || text->empty()) return {};
    const Property* property = find(name);
    const bool is_whole = property != nullptr && property->form == Property::Form::whole_name;
    return whole_name(is_whole ? nullptr : around_.scope, *text);
}

Component PropertyReader::component(std::string_view name) {
    const std::string whole = component_name(name);
    if (whole.empty()) return {};
    const Component handle = scene_.registry.follow(whole);
    if (self_ != nullptr) self_->extras().references.emplace_back(name, handle);
    if (scene_.registry.find(handle) != nullptr ||
        (scene_.may_be_missing && scene_.may_be_missing(whole))) {
        return handle;
    }
    const Property* property = find(name);
    report_unknown_name(scene_.registry, *required_text(name), code::bad_property,
                        property != nullptr ? property->text_place : plan_.type_place, report_);
    return {};
}

Prefab PropertyReader::prefab(std::string_view name) {
    const auto text = required_text(name);
    if (!text || text->empty()) return {};
    const Property* given = find(name);
    const Property chosen =
        given != nullptr ? *given : Property{{}, std::string(*text), {}, plan_.type_place};
    if (self_ != nullptr) self_->extras().has_prefab = true;
    return prepare_prefab(scene_, plan_, type_, chosen, around_, report_);
}

const void* PropertyReader::read_file(std::string_view name, const DataReader& read) {
    const auto text = required_text(name);
    if (!text) return nullptr;
    const Property* given = find(name);
    const Where named_at = given != nullptr ? given->text_place : plan_.type_place;
    const bool is_in_file =
        named_at.file != nullptr && (around_.scope != nullptr || around_.level != 0);
    const std::string path = is_in_file ? resolve_path(named_at.file->name(), std::string(*text))
                                        : scene_.files.locate(*text);
    const auto entry = scene_.data_files.get({normal_path(path), &type_, std::string(name)},
                                             named_at, read, report_);
    if (entry == nullptr) return nullptr;
    if (self_ != nullptr) self_->extras().data_files.push_back(entry);
    return entry->made.get();
}

bool PropertyReader::is_made_again() const { return scene_.router.is_silent(); }

TextPool& PropertyReader::texts() const { return scene_.texts; }

Report::Entry PropertyReader::refuse(std::string_view name, std::string message) {
    const Property* property = find(name);
    return report_.add(code::bad_property,
                       property != nullptr ? property->text_place : plan_.type_place,
                       std::move(message));
}

void PropertyReader::refuse_as(std::string_view name, std::string_view type) {
    const std::string_view text = required_text(name).value_or("");
    auto entry = refuse(name, fmt::format("{} must be {}, but is {}", ticked(name),
                                          with_article(type), in_quotes(text)));
    if (type == Convert<Vector>::name)
        entry.hint("write it like `1,0.5,0`, with a point for decimals");
    if (type == Convert<bool>::name) entry.hint("write `true`, `false`, `1` or `0`");
    if (type == Convert<double>::name) entry.hint(std::string(number_hint(text)));
}

bool is_sound(const Property& property, const PropertyIndex& all, Report& report) {
    const Property* twin = all.twin_of(property);
    if (twin != nullptr) {
        report
            .add(code::bad_property, twin->name_place,
                 fmt::format("the property {} is given twice", ticked(property.name)))
            .note(property.name_place, "it is first given here");
    } else if (property.flaw == Property::Flaw::no_value) {
        report
            .add(code::bad_property, property.name_place,
                 fmt::format("the property {} has no complete value", ticked(property.name)))
            .hint(
                property.name == "transform"
                    ? "it holds `<dx>`, `<dy>`, `<dz>` and `<dw>`, each with `x`, `y`, `z` and `w`"
                    : "give it `value=\"...\"`, or `x`, `y` and `z`");
    } else if (property.flaw == Property::Flaw::bad_coordinate) {
        report
            .add(code::bad_property, property.text_place,
                 fmt::format("a coordinate must be a number, but is {}", in_quotes(property.text)))
            .hint(std::string(number_hint(property.text)));
    }
    return twin == nullptr && property.flaw == Property::Flaw::none;
}

void PropertyReader::warn_if_misspelt(const DeclaredProperty& missing) {
    Suggestion suggestion(missing.name);
    for (const Property& given : plan_.properties) {
        if (type_.declared_property(given.name) == nullptr) suggestion.consider(given.name);
    }
    // Between names as short as `x` and `y`, a slip cannot be told from another name.
    if (!suggestion || missing.name.size() < 3) return;
    // Where any property becomes a channel, `rotation` is no slip for `position`.
    if (type_.added_input && suggestion.best().front() != missing.name.front()) return;
    report_
        .add(code::misspelt_property, find(suggestion.best())->name_place,
             fmt::format("the type {} has no property {}", ticked(plan_.type),
                         ticked(suggestion.best())))
        .hint(did_you_mean(missing.name));
}

}  // namespace detail

Component Properties::self() const {
    return reader_->self() == nullptr ? Component() : reader_->self()->self;
}

std::vector<std::string_view> Properties::names() const {
    std::vector<std::string_view> found;
    std::set<std::string_view> seen;
    for (const detail::Property& property : reader_->given()) {
        if (property.flaw != detail::Property::Flaw::no_value &&
            property.form != detail::Property::Form::implied && seen.insert(property.name).second) {
            found.emplace_back(property.name);
        }
    }
    return found;
}

void Properties::refuse(std::string_view name, std::string_view reason) const {
    reader_->refuse(name, fmt::format("{} will not do: {}", detail::ticked(name), reason));
}

void Properties::add_input(std::string_view name) const {
    if (reader_->self() != nullptr) reader_->self()->extras().added_inputs.emplace(name);
}

void Properties::add_event(std::string_view name) const {
    detail::ComponentRecord* self = reader_->self();
    if (self != nullptr && !name.empty() && self->existing_output(name) == nullptr)
        self->add_output(name, false);
}

const void* Properties::read_file(std::string_view name, const detail::DataReader& read) const {
    return reader_->read_file(name, read);
}

void Properties::add_state(std::string_view name, Payload first) const {
    detail::ComponentRecord* self = reader_->self();
    if (self == nullptr || name.empty()) return;
    detail::Output* state = self->existing_output(name);
    if (state == nullptr) state = &self->add_output(name, true);
    if (state->is_state && state->is_undeclared() && state->last.is_blank())
        state->last = detail::Value::constant(first.text(), reader_->texts());
}

bool Properties::is_made_again() const { return reader_->is_made_again(); }

bool Properties::has(std::string_view name) const {
    const detail::Property* property = reader_->find(name);
    return property != nullptr && property->form != detail::Property::Form::implied;
}

Transform Properties::transform() const {
    return reader_->find("transform") != nullptr ? get<Transform>("transform") : Transform();
}

Prefab Properties::prefab(std::string_view name) const { return reader_->prefab(name); }

std::optional<std::string_view> Properties::required_text(std::string_view name,
                                                          bool as_truth) const {
    return reader_->required_text(name, as_truth);
}

Component Properties::component(std::string_view name) const { return reader_->component(name); }

std::string Properties::component_name(std::string_view name) const {
    return reader_->component_name(name);
}

void Properties::refuse_as(std::string_view name, std::string_view type) const {
    reader_->refuse_as(name, type);
}

}  // namespace lw
