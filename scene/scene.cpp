// The scene's types, levels and components. Its channels are in scene_channels.cpp.

#include <algorithm>

#include <levelwire/scene.hpp>

#include "lint/lint.hpp"
#include "property_reader.hpp"
#include "schema.hpp"
#include "spawning.hpp"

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
    const auto file = core_->files.open(core_->files.locate(path), {}, report);
    return LevelFile(read_level(file, core_->files, core_->options.limits, std::move(report)));
}

LevelFile Scene::read(std::string_view path, std::string text) const {
    detail::Report report;
    const auto file = core_->files.adopt(core_->files.locate(path), std::move(text), report);
    auto plan = read_level(file, core_->files, core_->options.limits, std::move(report));
    plan.is_on_disk = false;
    return LevelFile(std::move(plan));
}

std::optional<DataFile> Scene::read_data(std::string_view path,
                                         std::vector<Diagnostic>& diagnostics) const {
    detail::Report report;
    const auto file = core_->files.open(core_->files.locate(path), {}, report);
    std::ranges::move(report.take(), std::back_inserter(diagnostics));
    return file != nullptr ? std::optional(DataFile(file->name(), std::string(file->text())))
                           : std::nullopt;
}

bool Scene::read_meta(const LevelFile& file, std::string_view element,
                      const Callback<void(const Properties&)>& use) {
    const detail::TypeRecord no_type;
    detail::Report report;
    bool is_found = false;
    for (const detail::ComponentPlan& meta : file.plan().meta) {
        if (meta.name != element && meta.type != element) continue;
        is_found = true;
        detail::PropertyReader reader(*core_, meta, no_type, {}, report);
        core_->guarded("reading level data", [&] { use(Properties(reader)); });
    }
    const bool is_good = is_found && report.errors() == 0;
    core_->publish(report.take());
    return is_good;
}

Level Scene::load(const LevelFile& file) {
    Level level;
    level.scene_ = this;
    if (core_->router.is_silent()) {
        if (file) level.id_ = core_->find_level(file.plan().files.front()->name());
        return level;
    }
    // A handler could drop the caller's last reference.
    const LevelFile kept = file;  // NOLINT(performance-unnecessary-copy-initialization)
    detail::LoadResult loaded = load_level(*core_, kept.plan());
    level.id_ = loaded.level;
    level.diagnostics_ = std::move(loaded.diagnostics);
    return level;
}

std::vector<Level> Scene::load_together(const std::vector<LevelFile>& files) {
    std::vector<Level> levels;
    core_->router.run([&] {
        for (const LevelFile& file : files) levels.push_back(load(file));
    });
    return levels;
}

void Scene::unload(const Level& level) {
    if (level.scene_ != this || core_->router.is_silent()) return;
    core_->tell(&detail::SceneObserver::unloading, level.id_);
    core_->unload(level.id_);
}

Level Scene::find_level(std::string_view path) const {
    Level level;
    level.scene_ = this;
    level.id_ = core_->find_level(core_->files.locate(path));
    return level;
}

Prefab Scene::find_prefab(std::string_view name) const {
    const detail::PrefabDefinition* found = detail::find_prefab(name, {}, core_->prefabs);
    return found == nullptr ? Prefab()
                            : Prefab(detail::Shared::of(detail::Recipe{found->shared()}));
}

Component Scene::spawn(std::string_view type, std::string_view name,
                       const PropertyValues& properties) {
    if (core_->router.is_silent()) return find(name);
    detail::ComponentPlan plan{std::string(type), std::string(name)};
    for (const auto& [property, text] : properties) plan.properties.push_back({property, text});
    core_->tell(&detail::SceneObserver::spawning, plan, "");
    return make_component(*core_, plan, {});
}

Component Scene::spawn(const Prefab& prefab, std::string_view name,
                       const PropertyValues& arguments) {
    if (core_->router.is_silent()) return find(name);
    // A handler could drop the caller's last reference.
    const detail::Shared recipe = prefab.recipe_;
    if (prefab) {
        return spawn_instance(*core_, *static_cast<const detail::Recipe*>(recipe.get()), name,
                              arguments);
    }
    core_->report_at_cause(detail::code::unknown_prefab, "there is no prefab to spawn");
    return {};
}

Component Scene::attach_object(detail::TypeRecord& type, std::string_view name,
                               const detail::Factory& factory) {
    const detail::ComponentPlan plan{type.type_name, std::string(name)};
    core_->tell(&detail::SceneObserver::spawning, plan, "");
    return make_component(*core_, plan,
                          {.type = &type, .factory = &factory, .maker = detail::Maker::engine});
}

void Scene::destroy(Component component) {
    const ComponentRecord* record = core_->registry.find(component);
    if (record != nullptr && core_->router.is_silent() &&
        record->details->maker != detail::Maker::engine)
        return;
    core_->tell(&detail::SceneObserver::destroying, component);
    core_->destroy(component);
}

Component Scene::instance_of(Component part) const {
    const ComponentRecord* record = core_->registry.find(part);
    return record != nullptr && record->details->instance != nullptr
               ? record->details->instance->self
               : Component();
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

Connection Scene::on_trace(Callback<void(const Trace&)> callback) {
    return core_->traces.connect(core_->guard_subscriber(std::move(callback)));
}

std::vector<Diagnostic> Scene::lint(const LevelFile& file) const {
    return detail::lint(*core_, file.plan());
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
