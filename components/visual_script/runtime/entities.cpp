#include "entities.hpp"

#include <fmt/format.h>

#include <cmath>

#include "kit/lookup.hpp"

namespace lw::vscript {

std::optional<Vector3> read_vector(Payload payload) {
    const auto wide = Convert<Vector>::read(payload);
    if (!wide) return std::nullopt;
    const auto x = Convert<float>::read(wide->x);
    const auto y = Convert<float>::read(wide->y);
    const auto z = Convert<float>::read(wide->z);
    return x && y && z ? std::optional(Vector3{*x, *y, *z}) : std::nullopt;
}

Entities::Entities(Scene& scene, kit::Health& health, const std::uint64_t& parts_made,
                   Component script, Component owning, Complain complain)
    : scene_(scene),
      health_(health),
      parts_made_(parts_made),
      script_(script),
      complain_(std::move(complain)),
      components_{{}, owning} {}

Entity Entities::number_for(Component component) {
    if (!component) return 0;
    if (component == (*this)[owner]) return owner;
    const auto [known, is_new] = numbers_.try_emplace(component, components_.size());
    if (is_new) components_.push_back(component);
    // A slice that is loaded again has the same IDs.
    if (scene_.is_alive(component)) components_[known->second] = component;
    return known->second;
}

Component Entities::operator[](Entity entity) const {
    const Component known = components_.at(entity);
    if (entity == owner) return scene_.current(known);
    // A save has only the ID, which a slice that is loaded again gives to its new component.
    return !known || scene_.is_alive(known) ? known : scene_.find_id(known.id());
}

std::vector<Component> Entities::forget() {
    std::vector<Component> before = std::exchange(components_, {{}, components_[owner]});
    numbers_.clear();
    fields_.clear();
    return before;
}

void Entities::tidy(const std::vector<Entity*>& kept) {
    if (components_.size() < 2 * (kept.size() + last_seen_.size()) + 64) return;
    const std::vector<Component> before = forget();
    for (Entity* entity : kept) {
        if (*entity != owner) *entity = number_for(before[*entity]);
    }
}

void Entities::save(SavedData& data) const {
    for (const auto& [name, component] : last_seen_) {
        data.put("name", name);
        data.put("named", component);
    }
}

void Entities::restore(const SavedData& data) {
    forget();
    last_seen_.clear();
    std::size_t at = 0;
    for (const std::string& name : data.list<std::string>("name"))
        last_seen_[name] = data.get<Component>("named", at++).value_or(Component());
}

Entity Entities::find(std::string_view name) {
    Component& last = last_seen_[std::string(name)];
    if (const Component found = kit::find_near(scene_, script_, name)) last = found;
    if (!last) complain_("there is no component " + kit::ticked(name), "");
    return number_for(last);
}

Entity Entities::spawn(std::string_view prefab) {
    if (const Prefab found = scene_.find_prefab(prefab, script_))
        return number_for(scene_.spawn(found));
    complain_("there is no prefab " + kit::ticked(prefab), "");
    return 0;
}

Component Entities::required(Entity entity) {
    if (entity == 0) complain_("no entity is given", "");
    return (*this)[entity];
}

Field* Entities::field(Entity entity, std::string_view channel) {
    const Component whole = required(entity);
    if (!scene_.is_alive(whole)) return nullptr;
    KnownField& entry = fields_[{entity, channel}];
    Field& known = entry.field;
    if (scene_.is_alive(known.component()) && entry.as_of.value_or(parts_made_) == parts_made_)
        return &known;
    entry.as_of.reset();
    const auto has_channel = [&](Component component) {
        known = Field(scene_, component, channel);
        return known.get() || !known.input_type().empty();
    };
    // An instance with no such port stands for its first part that has the channel.
    if (has_channel(whole) || name(entity).empty()) return &known;
    entry.as_of = parts_made_;
    for (const Component part : scene_.find_all(std::string(name(entity)) + '/')) {
        if (scene_.instance_of(part) && has_channel(part)) return &known;
    }
    has_channel(whole);
    return &known;
}

void Entities::complain_of_missing(Entity entity, std::string_view what, std::string_view channel) {
    const Component whose = (*this)[entity];
    complain_(fmt::format("{} has no {} `{}`", kit::called(scene_, whose), what, channel),
              whose == script_
                  ? "give the visual script an `owner`"
                  : fmt::format("an `entity` has one if it is given `{}=\"{}\"`", channel,
                                channel == "health" || channel == "speed" ? "0" : "0,0,0"));
}

template <class T>
std::optional<T> Entities::read(Entity entity, std::string_view channel) {
    Field* found = field(entity, channel);
    if (found == nullptr) return std::nullopt;
    const auto payload = channel == "health" ? health_.get(*found) : found->get();
    if (!payload) {
        complain_of_missing(entity, "state", channel);
        return std::nullopt;
    }
    std::optional<T> value;
    if constexpr (std::is_same_v<T, float>) {
        value = Convert<float>::read(*payload);
    } else {
        value = read_vector(*payload);
    }
    if (!value) {
        complain_(fmt::format("the `{}` of {} is {}, which is no {}", channel,
                              kit::called(scene_, (*this)[entity]), kit::ticked(payload->text()),
                              std::is_same_v<T, float> ? "Float" : "Vector3"),
                  "");
    }
    return value;
}

float Entities::number(Entity entity, std::string_view channel) {
    return read<float>(entity, channel).value_or(0);
}

Vector3 Entities::vector(Entity entity, std::string_view channel) {
    return read<Vector3>(entity, channel).value_or(Vector3{});
}

bool Entities::is_usable(float number, std::string_view channel) {
    if (std::isfinite(number)) return true;
    complain_(fmt::format("the `{}` would be {}", channel, std::isnan(number) ? "NaN" : "infinite"),
              "");
    return false;
}

void Entities::set(Entity entity, std::string_view channel, const Vector3& value) {
    std::string text;
    for (const float part : value) {
        if (!is_usable(part, channel)) return;
        if (!text.empty()) text += ',';
        Convert<float>::write(part).append_to(text);
    }
    Field* found = field(entity, channel);
    if (found != nullptr && !found->set(text)) complain_of_missing(entity, "input", channel);
}

void Entities::set_health(Entity entity, float health) {
    if (!is_usable(health, "health")) return;
    const double wanted = Convert<float>::write(health).number().value_or(0);
    Field* found = field(entity, "health");
    if (found != nullptr && !health_.set(script_, *found, wanted))
        complain_of_missing(entity, "input", "health");
}

}  // namespace lw::vscript
