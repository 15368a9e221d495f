#include "instance_scope.hpp"

#include <fmt/format.h>

#include <levelwire/convert.hpp>

#include "id.hpp"
#include "numbers.hpp"
#include "tokens.hpp"

namespace lw::detail {
namespace {

/// `Door/Lock` is a part of the part `Door`, unless a part has that very name.
bool has_part(const PrefabDefinition& prefab, std::string_view name) {
    for (auto slash = name.find('/'); slash != std::string_view::npos;
         slash = name.find('/', slash + 1)) {
        if (prefab.part_names.contains(name.substr(0, slash))) return true;
    }
    return prefab.part_names.contains(name);
}

/// The innermost that has a part so called, or null.
const InstanceScope* scope_with_part(const InstanceScope* scope, std::string_view name) {
    while (scope != nullptr && !has_part(*scope->prefab, name)) scope = scope->outer;
    return scope;
}

}  // namespace

InstanceScope::TokenMeaning InstanceScope::meaning_of(std::string_view token,
                                                      std::string& room) const {
    if (token == "$THIS$") return {TokenMeaning::Kind::name, path};
    if (token.starts_with('@')) {
        const std::string_view name = token_text(token, room);
        const InstanceScope* owner = scope_with_part(this, name);
        if (owner == nullptr) return {TokenMeaning::Kind::name, name};
        if (name.data() == room.data())
            return {TokenMeaning::Kind::name, room.insert(0, 1, '/').insert(0, owner->path)};
        return {TokenMeaning::Kind::name, room.assign(owner->path).append(1, '/').append(name)};
    }
    const Property* given = argument(token);
    return given != nullptr ? meaning_of(*given) : TokenMeaning{TokenMeaning::Kind::text, ""};
}

InstanceScope::TokenMeaning InstanceScope::meaning_of(const Property& argument) {
    if (argument.form != Property::Form::whole_name)
        return {TokenMeaning::Kind::text, argument.text};
    return {argument.text.empty() ? TokenMeaning::Kind::no_component : TokenMeaning::Kind::name,
            argument.text};
}

void InstanceScope::bind(const Property& written, Property& bound) const {
    bound = written;
    bound.name_place.origin = bound.text_place.origin = this;
    if (is_parameter(written.text)) {
        const Property* given = argument(written.text);
        bound.text = argument_text(written.text);
        bound.form = given != nullptr ? given->form : Property::Form::text;
        if (written.text == "$THIS$") bound.form = Property::Form::whole_name;
        if (given != nullptr && given->text_place.file != nullptr)
            bound.text_place = given->text_place;
    } else if (written.form == Property::Form::coordinates) {
        const std::string_view all = written.text;
        bound.text.clear();
        for (std::size_t at = 0; at <= all.size();) {
            const std::string_view coordinate = all.substr(at, all.find(',', at) - at);
            if (at != 0) bound.text += ',';
            bound.text += is_parameter(coordinate) ? argument_text(coordinate) : coordinate;
            at += coordinate.size() + 1;
        }
        bound.form = Property::Form::text;
    }
}

const Property* InstanceScope::argument(std::string_view token) const {
    const auto found = prefab->parameter_number(parameter_name(token));
    return found ? &arguments[*found] : nullptr;
}

std::string_view InstanceScope::argument_text(std::string_view token) const {
    if (token == "$THIS$") return path;
    const Property* given = argument(token);
    return given != nullptr ? std::string_view(given->text) : "";
}

void make_whole_name(const InstanceScope* scope, std::string& name) {
    if (const InstanceScope* owner = scope_with_part(scope, name))
        name.insert(0, 1, '/').insert(0, owner->path);
}

void make_argument(Property& value, const Parameter& parameter, const InstanceScope* written_in,
                   Report& report) {
    const auto refuse = [&](std::string_view type) {
        return report.add(code::bad_argument, value.text_place,
                          fmt::format("{} must be {}, but is {}", ticked(parameter.name), type,
                                      in_quotes(value.text)));
    };
    if (parameter.type == Parameter::Type::component && value.form != Property::Form::whole_name) {
        const bool has_sign =
            value.text.starts_with('@') &&
            (!value.text.starts_with("@\"") || scan_name(value.text) == value.text.size());
        if (has_sign) value.text = token_text(value.text);
        make_whole_name(written_in, value.text);
        value.form = Property::Form::whole_name;
    } else if (parameter.type == Parameter::Type::truth && value.form != Property::Form::truth) {
        const auto truth = read_truth_property(value.text);
        if (!truth) refuse("a truth").hint("write `true`, `false`, `1` or `0`");
        value.text = truth.value_or(false) ? "1" : "";
        value.form = Property::Form::truth;
    } else if (parameter.type == Parameter::Type::number &&
               (value.text.empty() || !parse_number(value.text))) {
        refuse("a number").hint(std::string(number_hint(value.text)));
    }
}

std::vector<std::uint64_t> statement_keys(const CompiledScript& script,
                                          const InstanceScope* scope) {
    std::vector<std::uint64_t> keys = script.program->statement_keys;
    if (scope == nullptr) return keys;
    std::string room;
    for_each_statement(script, [&](std::size_t statement, std::span<const StartStep> steps) {
        std::uint64_t& key = keys[statement];
        key = derive_id(scope->path, key);
        for (const StartStep& step : steps) {
            const std::string_view token = step.constant.in(script.text);
            if (!token.starts_with('@') && !token.starts_with('$')) continue;
            const auto [kind, text] = scope->meaning_of(token, room);
            key = derive_id(
                (kind == InstanceScope::TokenMeaning::Kind::text ? '"' : '@') + std::string(text),
                key);
        }
    });
    return keys;
}

}  // namespace lw::detail
