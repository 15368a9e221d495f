#include "level_loader.hpp"

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "property_reader.hpp"
#include "suggestion.hpp"

namespace lw::detail {
namespace {

/// Makes components in three passes, so that nothing exists until all is checked, and factories can
/// name each other's components.
class Builder {
public:
    Builder(SceneCore& scene, std::span<const ComponentPlan> plans, const SourceFile* file,
            Report& report)
        : scene_(scene), plans_(plans), file_(file), report_(report) {}

    bool check() {
        const Limits& limits = scene_.options.limits;
        const std::size_t room = limits.components - scene_.registry.size();
        if (plans_.size() > room) {
            report_too_many_components({file_, plans_[room].type_span}, limits, report_);
            return false;
        }
        std::unordered_map<std::string_view, Span> names;
        for (const ComponentPlan& plan : plans_) {
            if (!plan.name.empty()) check_name(plan, names);
            types_.push_back(find_type(plan));
            if (types_.back() != nullptr) reader(types_.size() - 1).check_declared();
        }
        return report_.errors() == 0;
    }

    bool build(bool is_from_level) {
        const std::uint64_t serial = scene_.registry.serial();
        for (std::size_t i = 0; i < plans_.size(); ++i) {
            records_.push_back(&scene_.registry.add(*types_[i], plans_[i].name, is_from_level));
            records_.back()->details->is_being_built = true;
        }
        for (std::size_t i = 0; i < plans_.size() && !report_.has_enough_errors(); ++i)
            make_object(i);

        const bool has_failed = report_.errors() != 0;
        for (ComponentRecord* record : records_) {
            record->details->is_being_built = false;
            if (has_failed && !record->details->is_being_destroyed) scene_.discard(*record);
        }
        if (has_failed) scene_.registry.rewind_serial(serial);
        return !has_failed;
    }

    [[nodiscard]] const std::vector<ComponentRecord*>& records() const { return records_; }

private:
    void check_name(const ComponentPlan& plan, std::unordered_map<std::string_view, Span>& names) {
        const auto [first, is_new] = names.emplace(plan.name, plan.name_span);
        if (is_new && scene_.registry.find_name(plan.name) == nullptr) return;
        auto entry = report_.add(
            code::repeated_name, {file_, plan.name_span},
            fmt::format("there is a component {} already", ticked(spell_name(plan.name))));
        entry.hint("give each its own name, so that scripts can tell them apart");
        if (!is_new) entry.note({file_, first->second}, "this is the first");
    }

    TypeRecord* find_type(const ComponentPlan& plan) {
        TypeRecord* type = scene_.types.find(plan.type);
        if (type == nullptr) type = scene_.types.find(scene_.options.fallback_type);
        const Where where{file_, plan.type_span};
        if (type == nullptr) {
            auto entry =
                report_.add(code::unknown_type, where, "there is no type " + ticked(plan.type));
            const std::string similar = entry ? scene_.types.similar_name(plan.type) : "";
            entry.hint(similar.empty()
                           ? "the engine defines the types; mere data takes `type=\"meta\"`"
                           : did_you_mean(similar));
        } else if (type->needs_factory && !type->factory.make) {
            report_.add(
                code::misuse, where,
                fmt::format("the engine gave the type {} no factory", ticked(type->type_name)));
        }
        return type;
    }

    void make_object(std::size_t index) {
        ComponentRecord& record = *records_[index];
        if (!record.type().factory.make) return;
        PropertyReader properties = reader(index, record.self);
        try {
            record.type().factory.make(Properties(properties), record);
            record.details->has_object = true;
        } catch (...) {
            report_.add(
                code::engine_threw, {file_, plans_[index].type_span},
                fmt::format("making {} failed: {}", record.spelling(), current_exception_text()));
        }
    }

    PropertyReader reader(std::size_t index, Component self = {}) {
        return {plans_[index], file_, *types_[index], scene_.registry, report_, self};
    }

    SceneCore& scene_;
    std::span<const ComponentPlan> plans_;
    const SourceFile* file_;
    Report& report_;
    std::vector<TypeRecord*> types_;
    std::vector<ComponentRecord*> records_;
};

}  // namespace

LevelId load_level(SceneCore& scene, const LevelPlan& plan, Report& report) {
    Builder builder(scene, plan.components, plan.file.get(), report);
    if (!builder.check() || plan.has_errors) return 0;

    // Queued before the factories run, so that the scripts hear the events that those emit.
    const LevelId level = scene.router.begin_level();
    if (!builder.build(true)) return 0;

    const auto id_of_name = [&](std::string_view name) {
        const ComponentRecord* record = scene.registry.find_name(name);
        if (record == nullptr) record = invent_component(scene, name);
        return record == nullptr ? Value() : Value::keep(tagged_of(record->self.id()), scene.texts);
    };
    for (const auto& script : plan.scripts) scene.router.add_script(level, script, id_of_name);
    return level;
}

ComponentRecord* invent_component(SceneCore& scene, std::string_view name) {
    if (!scene.options.invent_components || name.empty()) return nullptr;
    const ComponentPlan plan{scene.options.fallback_type, std::string(name), {}, {}, {}};
    Report report;
    Builder builder(scene, {&plan, 1}, nullptr, report);
    const bool is_made = builder.check() && builder.build(true);
    scene.report.append(report.take());
    return is_made ? builder.records().front() : nullptr;
}

}  // namespace lw::detail
