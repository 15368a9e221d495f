#include <fmt/format.h>

#include <algorithm>

#include "characters.hpp"
#include "numbers.hpp"
#include "property_reader.hpp"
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
        if (find(declared.name) == nullptr) warn_if_misspelt(declared);
        const auto text = required_text(declared.name);
        if (text && !declared.accepts(*text)) refuse_as(declared.name, declared.type);
    }
}

const Property* PropertyReader::find(std::string_view name) const {
    const auto found =
        std::find_if(plan_.properties.begin(), plan_.properties.end(),
                     [&](const Property& property) { return property.name == name; });
    return found == plan_.properties.end() ? nullptr : &*found;
}

std::optional<std::string_view> PropertyReader::required_text(std::string_view name) {
    if (const Property* property = find(name)) {
        if (is_sound(*property)) return property->text;
        return std::nullopt;
    }
    const DeclaredProperty* declared = type_.declared_property(name);
    if (declared != nullptr && declared->default_text) return *declared->default_text;
    report_
        .add(code::bad_property, where(plan_.type_span),
             fmt::format("this {} needs the property {}", ticked(plan_.type), ticked(name)))
        .hint(fmt::format("add `{}=\"...\"`", name));
    return std::nullopt;
}

Component PropertyReader::component(std::string_view name) {
    const auto text = required_text(name);
    if (!text || text->empty()) return {};
    if (const ComponentRecord* named = registry_.find_name(*text)) return named->self;
    const Property* property = find(name);
    report_unknown_name(registry_, *text, code::bad_property,
                        where(property != nullptr ? property->text_span : plan_.type_span),
                        report_);
    return {};
}

Report::Entry PropertyReader::refuse(std::string_view name, std::string message) {
    const Property* property = find(name);
    return report_.add(code::bad_property,
                       where(property != nullptr ? property->text_span : plan_.type_span),
                       std::move(message));
}

void PropertyReader::refuse_as(std::string_view name, std::string_view type) {
    const std::string_view text = required_text(name).value_or("");
    auto entry = refuse(name, fmt::format("{} must be {}, but is {}", ticked(name),
                                          with_article(type), quoted(text)));
    if (type == Convert<Vector>::name) entry.hint("write it like `1,0.5,0`");
    if (type == Convert<bool>::name) entry.hint("write `true`, `false`, `1` or `0`");
    if (type == Convert<double>::name) entry.hint(std::string(number_hint(text)));
}

bool PropertyReader::is_sound(const Property& property) {
    const auto* const end = plan_.properties.data() + plan_.properties.size();
    const Property* twin = std::find_if(&property + 1, end, [&](const Property& other) {
        return other.name == property.name && other.text != property.text;
    });
    if (twin != end) {
        report_
            .add(code::bad_property, where(twin->name_span),
                 fmt::format("the property {} is given twice", ticked(property.name)))
            .note(where(property.name_span), "it is first given here");
    } else if (property.flaw == Property::Flaw::no_value) {
        report_
            .add(code::bad_property, where(property.name_span),
                 fmt::format("the property {} has no complete value", ticked(property.name)))
            .hint(
                property.name == "transform"
                    ? "it holds `<dx>`, `<dy>`, `<dz>` and `<dw>`, each with `x`, `y`, `z` and `w`"
                    : "give it `value=\"...\"`, or `x`, `y` and `z`");
    } else if (property.flaw == Property::Flaw::bad_coordinate) {
        report_
            .add(code::bad_property, where(property.text_span),
                 fmt::format("a coordinate must be a number, but is {}", quoted(property.text)))
            .hint(std::string(number_hint(property.text)));
    }
    return twin == end && property.flaw == Property::Flaw::none;
}

void PropertyReader::warn_if_misspelt(const DeclaredProperty& missing) {
    Suggestion suggestion(missing.name);
    for (const Property& given : plan_.properties) {
        if (type_.declared_property(given.name) == nullptr) suggestion.consider(given.name);
    }
    // Between names as short as `x` and `y`, a slip cannot be told from another name.
    if (!suggestion || missing.name.size() < 3) return;
    report_
        .add(code::misspelt_property, where(find(suggestion.best())->name_span),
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
            seen.insert(property.name).second) {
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

void Properties::add_state(std::string_view name, Payload first) const {
    detail::ComponentRecord* self = reader_->self();
    if (self == nullptr || name.empty() || self->existing_output(name) != nullptr) return;
    self->add_output(name, true).last = detail::Value::constant(first.text(), reader_->texts());
}

bool Properties::has(std::string_view name) const { return reader_->find(name) != nullptr; }

std::optional<std::string_view> Properties::required_text(std::string_view name) const {
    return reader_->required_text(name);
}

Component Properties::component(std::string_view name) const { return reader_->component(name); }

void Properties::refuse_as(std::string_view name, std::string_view type) const {
    reader_->refuse_as(name, type);
}

}  // namespace lw
