#include "types.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report.hpp"
#include "suggestion.hpp"

namespace lw::detail {
namespace {

bool may_declare(const TypeRecord& type, std::string_view kind, std::string_view name,
                 bool is_repeated) {
    return type.owner->may_declare(type, fmt::format("the {} {}", kind, ticked(name)), is_repeated);
}

Symbol symbol_of(const TypeRecord& type, std::string_view name) {
    return type.owner->components().texts().pin(name);
}

}  // namespace

const DeclaredProperty* TypeRecord::declared_property(std::string_view name) const {
    const auto found = property_numbers.find(name);
    return found == property_numbers.end() ? nullptr : &properties[found->second];
}

TypeRecord& Types::add(std::string_view name, ObjectLayout layout) {
    TypeRecord& type = records_.emplace_back();
    type.type_name = name;
    type.owner = this;
    type.layout = layout;
    components_.add_type(type);
    if (name.empty() || name == "script" || name == "prefab" || name == "instance") {
        report_misuse(fmt::format("{} cannot be the name of a type", in_quotes(name)));
    } else if (by_name_.contains(name)) {
        report_misuse(fmt::format("the type {} is defined twice; the first counts", ticked(name)));
    } else {
        list(type);
    }
    return type;
}

void Types::list(TypeRecord& type) {
    if (numbers_.find(type.type_symbol) == 0) {
        listed_.push_back(nullptr);
        numbers_.add(type.type_symbol, static_cast<std::uint32_t>(listed_.size()));
    }
    by_name_.emplace(type.type_name, &type);
    listed_[numbers_.find(type.type_symbol) - 1] = &type;
    ++version_;
}

void Types::unlist(TypeRecord& type) {
    by_name_.erase(type.type_name);
    listed_[numbers_.find(type.type_symbol) - 1] = nullptr;
    ++version_;
}

void Types::clear(TypeRecord& type) {
    // The channels stay, since the deliverer knows them by their addresses.
    for (InputChannel& input : type.inputs) input.receiver = {};
    for (auto* input : {&type.any_input, &type.added_input, &type.alarm, &type.settled}) {
        if (*input) (*input)->receiver = {};
    }
    type.properties.clear();
    type.property_numbers.clear();
    type.layout.destroy = nullptr;
    type.factory = {};
    type.on_save = type.on_restore = {};
    type.on_release = type.on_roll_back = {};
    type.is_in_use = type.is_removed = true;
}

TypeRecord* Types::find(std::string_view name) const {
    const std::uint32_t number = numbers_.find(components_.texts().find(name));
    return number != 0 ? listed_[number - 1] : nullptr;
}

std::string Types::similar_name(std::string_view name) const {
    Suggestion suggestion(name);
    for (const auto& entry : by_name_) suggestion.consider(entry.first);
    return suggestion.best();
}

bool Types::may_declare(const TypeRecord& type, std::string_view what, bool is_repeated) const {
    if (!is_repeated && !type.is_in_use) return true;
    report_misuse(fmt::format("the type {} declares {} {}", ticked(type.type_name), what,
                              is_repeated ? "twice" : "after its first component was made"));
    return false;
}

void declare_factory(TypeRecord& type, Factory factory) {
    if (type.owner->may_declare(type, "its factory", false)) type.factory = std::move(factory);
}

void declare_property(TypeRecord& type, Declaration property, bool (*accepts)(std::string_view)) {
    const bool is_repeated = type.declared_property(property.name) != nullptr;
    if (!may_declare(type, "property", property.name, is_repeated)) return;
    const bool has_sound_default = property.default_text && accepts(*property.default_text);
    if (property.default_text && !has_sound_default) {
        type.owner->report_misuse(fmt::format("the default of the property {} of {} is no {}",
                                              ticked(property.name), ticked(type.type_name),
                                              property.type));
    }
    type.property_numbers.emplace(property.name, type.properties.size());
    type.properties.push_back({std::string(property.name), std::string(property.type),
                               std::string(property.description), std::move(property.default_text),
                               accepts, has_sound_default});
}

void declare_input(TypeRecord& type, Serves serves, const Declaration& input, Receiver receiver) {
    InputChannel channel{std::move(receiver), std::string(input.name), std::string(input.type),
                         std::string(input.description)};
    const auto fill = [&](std::optional<InputChannel>& only, std::string_view what) {
        if (type.owner->may_declare(type, what, only.has_value())) only = std::move(channel);
    };
    switch (serves) {
        case Serves::any_input: return fill(type.any_input, "`any_input`");
        case Serves::added_input: return fill(type.added_input, "`added_inputs`");
        case Serves::alarm: return fill(type.alarm, "`on_alarm`");
        case Serves::settled: return fill(type.settled, "`on_settled`");
        case Serves::input: break;
    }
    if (may_declare(type, "input", input.name,
                    type.declared_input(symbol_of(type, input.name)) != nullptr)) {
        type.owner->components().declare_input(type, std::move(channel));
    }
}

void declare_description(TypeRecord& type, std::string_view description) {
    type.description = description;
}

OutputKey declare_output(TypeRecord& type, Declaration output, bool is_state) {
    if (!may_declare(type, "output", output.name,
                     type.declared_output(symbol_of(type, output.name)) != nullptr)) {
        return {};
    }
    return type.owner->components()
        .declare_output(type, {.name = std::string(output.name),
                               .payload_type = std::string(output.type),
                               .description = std::string(output.description),
                               .is_state = is_state,
                               .first_payload = std::move(output.default_text)})
        .handle();
}

void declare_save_hook(TypeRecord& type, SaveHook hook) {
    if (type.owner->may_declare(type, "`on_save`", bool(type.on_save)))
        type.on_save = std::move(hook);
}

void declare_restore_hook(TypeRecord& type, SaveHook hook) {
    if (type.owner->may_declare(type, "`on_restore`", bool(type.on_restore)))
        type.on_restore = std::move(hook);
}

void declare_release_hook(TypeRecord& type, Callback<void(Recipient)> hook) {
    if (type.owner->may_declare(type, "`on_release`", bool(type.on_release)))
        type.on_release = std::move(hook);
}

void declare_roll_back_hook(TypeRecord& type, Callback<void(Recipient)> hook) {
    if (type.owner->may_declare(type, "`on_roll_back`", bool(type.on_roll_back)))
        type.on_roll_back = std::move(hook);
}

void declare_plain(TypeRecord& type) {
    if (type.owner->may_declare(type, "`plain`", false)) type.is_plain = true;
}

void declare_cumulative(TypeRecord& type, std::string_view input) {
    const auto found = std::ranges::find(type.inputs, input, &InputChannel::name);
    if (found != type.inputs.end()) return void(found->is_cumulative = true);
    type.owner->report_misuse("`cumulative` names " + ticked(input) + ", which is no input of " +
                              ticked(type.type_name));
}

void declare_evaluator(TypeRecord& type, std::string_view name) {
    type.evaluators.emplace_back(name);
}

void declare_replayable(TypeRecord& type) { type.is_replayable = true; }

void declare_any_state(TypeRecord& type, Payload first) {
    if (!type.owner->may_declare(type, "`any_state`", type.has_any_output)) return;
    Texts& texts = type.owner->components().texts();
    type.any_first = texts.pin(texts.keep(tagged_of(first)));
    type.has_any_output = true;
}

void declare_any_event(TypeRecord& type) {
    if (type.owner->may_declare(type, "`any_event`", false)) type.has_any_output = true;
}

}  // namespace lw::detail
