#include "component_builder.hpp"

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "characters.hpp"
#include "property_reader.hpp"
#include "suggestion.hpp"

namespace lw::detail {
namespace {

/// Makes components in three passes, so that nothing exists until all is checked, and factories can
/// name each other's components.
class Builder {
public:
    Builder(SceneCore& scene, std::span<const ComponentPlan> plans, const SourceFile* file,
            Making making, Report& report)
        : scene_(scene), plans_(plans), file_(file), making_(making), report_(report) {}

    bool check() {
        if (scene_.is_closed) return false;
        const Limits& limits = scene_.options.limits;
        const std::size_t room = limits.components - scene_.registry.size();
        if (plans_.size() > room) {
            report_too_many_components({file_, plans_[room].type_span}, limits, report_);
            return false;
        }
        std::unordered_map<std::string_view, Span> names;
        for (const ComponentPlan& plan : plans_) {
            if (!plan.name.empty()) check_name(plan, names);
            check_sizes(plan);
            types_.push_back(find_type(plan));
            if (types_.back() != nullptr && making_.factory == nullptr)
                reader(types_.size() - 1).check_declared();
        }
        return report_.errors() == 0;
    }

    bool build() {
        const std::uint64_t first_serial = scene_.registry.serial();
        for (std::size_t i = 0; i < plans_.size(); ++i) {
            ComponentRecord& record =
                scene_.registry.add(*types_[i], plans_[i].name, making_.has_id_of_name);
            record.details->is_being_built = true;
            components_.push_back(record.self);
        }
        const std::uint64_t last_serial = scene_.registry.serial();
        for (std::size_t i = 0; i < plans_.size() && !report_.has_enough_errors(); ++i)
            make_object(i);

        const bool has_failed = report_.errors() != 0;
        for_each_alive([&](ComponentRecord& record) {
            record.details->is_being_built = false;
            if (has_failed) scene_.discard(record);
        });
        // Not if a factory has spawned: that component keeps its number.
        if (has_failed && scene_.registry.serial() == last_serial)
            scene_.registry.rewind_serial(first_serial);
        return !has_failed;
    }

    void announce() {
        for_each_alive([&](ComponentRecord& record) { scene_.announce(record); });
    }

    [[nodiscard]] const std::vector<Component>& components() const { return components_; }

private:
    /// Subscribers may destroy any.
    void for_each_alive(auto visit) {
        for (const Component component : components_) {
            if (ComponentRecord* record = scene_.registry.find(component)) visit(*record);
        }
    }

    void check_name(const ComponentPlan& plan, std::unordered_map<std::string_view, Span>& names) {
        const auto [first, is_new] = names.emplace(plan.name, plan.name_span);
        if (is_new && scene_.registry.find_name(plan.name) == nullptr) return;
        auto entry = report_.add(
            code::repeated_name, {file_, plan.name_span},
            fmt::format("there is a component {} already", ticked(spell_name(plan.name))));
        entry.hint("give each its own name, so that scripts can tell them apart");
        if (!is_new) entry.note({file_, first->second}, "this is the first");
    }

    /// Properties become payloads.
    void check_sizes(const ComponentPlan& plan) {
        const std::size_t limit = scene_.options.limits.payload_bytes;
        for (const Property& property : plan.properties) {
            if (property.text.size() <= limit) continue;
            report_
                .add(code::payload_too_large, {file_, property.text_span},
                     too_long("this property", limit))
                .hint(limit_hint("shorten it", "payload_bytes"));
        }
    }

    TypeRecord* find_type(const ComponentPlan& plan) {
        if (making_.type != nullptr) return making_.type;
        TypeRecord* type = scene_.types.find(plan.type);
        const Where where{file_, plan.type_span};
        if (type == nullptr) type = fall_back(plan.type, where);
        if (type == nullptr) {
            auto entry =
                report_.add(code::unknown_type, where, "there is no type " + ticked(plan.type));
            const std::string similar = entry ? scene_.types.similar_name(plan.type) : "";
            entry.hint(similar.empty()
                           ? "the engine defines the types; mere data takes `type=\"meta\"`"
                           : did_you_mean(similar));
        } else if (type->destroy != nullptr && !type->factory) {
            report_.add(
                code::misuse, where,
                fmt::format("the engine gave the type {} no factory", ticked(type->type_name)));
        }
        return type;
    }

    TypeRecord* fall_back(const std::string& unknown, Where where) {
        TypeRecord* fallback = scene_.types.find(scene_.options.fallback_type);
        if (fallback != nullptr && scene_.types.find(lower_ascii(unknown)) != nullptr) {
            report_
                .add(code::miscased_type, where,
                     fmt::format("there is no type {}, so another stands in", ticked(unknown)))
                .hint(did_you_mean(lower_ascii(unknown)));
        }
        return fallback;
    }

    void make_object(std::size_t index) {
        ComponentRecord& record = *scene_.registry.find(components_[index]);
        const Factory& factory =
            making_.factory != nullptr ? *making_.factory : record.type().factory;
        if (!factory) return;
        PropertyReader properties = reader(index, &record);
        try {
            factory(Properties(properties), record);
            record.details->has_object = true;
        } catch (...) {
            report_.add(
                code::engine_threw, {file_, plans_[index].type_span},
                fmt::format("making {} failed: {}", record.spelling(), current_exception_text()));
        }
    }

    PropertyReader reader(std::size_t index, ComponentRecord* self = nullptr) {
        return {plans_[index], file_, *types_[index], scene_.registry, report_, self};
    }

    SceneCore& scene_;
    std::span<const ComponentPlan> plans_;
    const SourceFile* file_;
    Making making_;
    Report& report_;
    std::vector<TypeRecord*> types_;
    std::vector<Component> components_;
};

}  // namespace

LevelId load_level(SceneCore& scene, const LevelPlan& plan, Report& report) {
    Builder builder(scene, plan.components, plan.file.get(), {.has_id_of_name = true}, report);
    if (!builder.check() || plan.has_errors) return 0;

    // Queued before the factories run, so that the scripts hear the events that those emit.
    const LevelId level = scene.router.begin_level();
    if (!builder.build()) return 0;

    const auto id_of_name = [&](std::string_view name) {
        const ComponentRecord* record = scene.registry.find_name(name);
        const Component named = record != nullptr ? record->self : invent_component(scene, name);
        return named ? Value::share(tagged_of(named.id())) : Value();
    };
    for (const auto& script : plan.scripts) scene.router.add_script(level, script, id_of_name);
    scene.levels.emplace(level, builder.components());
    builder.announce();
    return level;
}

Component make_component(SceneCore& scene, const ComponentPlan& plan, Making making) {
    Component made;
    scene.router.run([&] {
        Report report;
        Builder builder(scene, {&plan, 1}, nullptr, making, report);
        if (builder.check() && builder.build()) {
            made = builder.components().front();
            builder.announce();
        }
        scene.publish(report.take());
    });
    return made;
}

Component invent_component(SceneCore& scene, std::string_view name) {
    if (!scene.options.invent_components || name.empty()) return {};
    return make_component(scene, {scene.options.fallback_type, std::string(name), {}, {}, {}},
                          {.has_id_of_name = true});
}

}  // namespace lw::detail
