// The scene's types, levels and components. Its channels are in scene_channels.cpp.

#include <algorithm>

#include <levelwire/scene.hpp>

#include "component_builder.hpp"
#include "property_reader.hpp"
#include "schema.hpp"

namespace lw {

using detail::ComponentRecord;

LevelFile::LevelFile(detail::LevelPlan plan) : plan_(detail::Shared::of(std::move(plan))) {}

const detail::LevelPlan& LevelFile::plan() const {
    return *static_cast<detail::LevelPlan*>(plan_.get());
}

LevelFile::operator bool() const { return !plan().has_errors; }

const std::vector<Diagnostic>& LevelFile::diagnostics() const { return plan().diagnostics; }

Scene::Scene(Options options) : core_(new detail::SceneCore(std::move(options))) {}

Scene::~Scene() {
    core_->close();
    delete core_;
}

detail::TypeRecord& Scene::add_type(std::string_view name, detail::Destroyer destroyer) {
    return core_->types.add(name, destroyer);
}

std::string Scene::schema() const {
    return write_schema(core_->types, core_->options.fallback_type);
}

LevelFile Scene::read(std::string_view path) const {
    detail::Report report;
    auto file = core_->files.open(core_->files.locate(path), {}, report);
    return LevelFile(
        read_level(std::move(file), core_->files, core_->options.limits, std::move(report)));
}

LevelFile Scene::read(std::string_view path, std::string text) const {
    detail::Report report;
    auto file = core_->files.adopt(core_->files.locate(path), std::move(text), report);
    return LevelFile(
        read_level(std::move(file), core_->files, core_->options.limits, std::move(report)));
}

bool Scene::read_meta(const LevelFile& file, std::string_view element,
                      const Callback<void(const Properties&)>& use) {
    const detail::TypeRecord no_type;
    detail::Report report;
    bool is_found = false;
    for (const detail::ComponentPlan& meta : file.plan().meta) {
        if (meta.name != element && meta.type != element) continue;
        is_found = true;
        detail::PropertyReader reader(meta, file.plan().file.get(), no_type, core_->registry,
                                      report);
        core_->guarded("reading level data", [&] { use(Properties(reader)); });
    }
    const bool is_good = is_found && report.errors() == 0;
    core_->publish(report.take());
    return is_good;
}

Level Scene::load(const LevelFile& file) {
    Level level;
    level.scene_ = this;
    // A handler could drop the caller's last reference.
    const LevelFile kept = file;  // NOLINT(performance-unnecessary-copy-initialization)
    core_->router.run([&] {
        detail::Report report;
        report.append(kept.diagnostics());
        level.id_ = load_level(*core_, kept.plan(), report);
        level.diagnostics_ = report.take();
        core_->publish(level.diagnostics_);
    });
    return level;
}

void Scene::unload(const Level& level) {
    if (level.scene_ != this) return;
    auto loaded = core_->levels.extract(level.id_);
    if (loaded.empty()) return;
    core_->router.run([&] {
        core_->router.remove_level(loaded.key());
        for (const Component component : loaded.mapped()) destroy(component);
    });
}

Component Scene::spawn(std::string_view type, std::string_view name,
                       const PropertyValues& properties) {
    detail::ComponentPlan plan{std::string(type), std::string(name), {}, {}, {}};
    for (const auto& [property, text] : properties)
        plan.properties.push_back({property, text, {}, {}});
    return make_component(*core_, plan, {});
}

Component Scene::attach_object(detail::TypeRecord& type, std::string_view name,
                               const detail::Factory& factory) {
    return make_component(*core_, {type.type_name, std::string(name), {}, {}, {}},
                          {&type, &factory});
}

void Scene::destroy(Component component) {
    if (ComponentRecord* record = core_->registry.find(component)) core_->destroy(*record);
}

Component Scene::find(std::string_view name) const {
    const ComponentRecord* record = core_->registry.find_name(name);
    return record == nullptr ? Component() : record->self;
}

Component Scene::find_id(Payload id) const {
    return core_->registry.handle_of(id).value_or(Component());
}

std::vector<Component> Scene::find_all(std::string_view prefix) const {
    return core_->registry.find_all(prefix);
}

bool Scene::alive(Component component) const {
    const ComponentRecord* record = core_->registry.find(component);
    return record != nullptr && !record->details->is_being_destroyed;
}

std::string_view Scene::name(Component component) const {
    const ComponentRecord* record = core_->registry.find(component);
    return record == nullptr ? std::string_view() : record->details->name;
}

detail::Recipient* Scene::find_object(Component component, const detail::TypeRecord& type) const {
    ComponentRecord* record = core_->registry.find(component);
    return record != nullptr && &record->type() == &type && record->details->has_object ? record
                                                                                        : nullptr;
}

Connection Scene::on_spawn(Callback<void(Component)> callback) {
    return core_->spawns.connect(core_->guard_subscriber(std::move(callback)));
}

Connection Scene::on_removal(Callback<void(Component)> callback) {
    return core_->removals.connect(core_->guard_subscriber(std::move(callback)));
}

Connection Scene::on_diagnostic(Callback<void(const Diagnostic&)> callback) {
    return core_->diagnostics.connect(
        [callback = std::move(callback)](const Diagnostic& diagnostic) {
            try {
                callback(diagnostic);
            } catch (...) {
                return;  // To report its failure would be to call it again.
            }
        });
}

}  // namespace lw
