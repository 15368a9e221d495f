#include <fmt/format.h>

#include <cmath>

#include <levelwire/scene.hpp>

#include "level_loader.hpp"

namespace lw {

using detail::ComponentRecord;

LevelFile::operator bool() const { return !plan_->has_errors; }

const std::vector<Diagnostic>& LevelFile::diagnostics() const { return plan_->diagnostics; }

detail::Tagged detail::receiving_channel(SceneCore& scene) {
    return scene.router.courier().receiving().channel.tagged();
}

void detail::refuse_payload(SceneCore& scene, Tagged payload) {
    scene.router.courier().report_refusal(payload);
}

std::optional<Component> detail::read_component(const SceneCore& scene, Payload payload) {
    return payload.truth() ? scene.registry.handle_of(payload) : Component();
}

Scene::Scene(Options options) : core_(std::make_unique<detail::SceneCore>(std::move(options))) {}

Scene::~Scene() { core_->close(); }

detail::TypeRecord& Scene::add_type(std::string_view name, bool needs_factory) {
    return core_->types.add(name, needs_factory);
}

LevelFile Scene::read(std::string_view path) const {
    detail::Report report;
    auto file = core_->files.open(std::string(path), {}, report);
    return LevelFile(
        read_level(std::move(file), core_->files, core_->options.limits, std::move(report)));
}

LevelFile Scene::read(std::string_view path, std::string text) const {
    detail::Report report;
    auto file = core_->files.adopt(std::string(path), std::move(text), report);
    return LevelFile(
        read_level(std::move(file), core_->files, core_->options.limits, std::move(report)));
}

Level Scene::load(const LevelFile& file) {
    Level level;
    core_->router.run([&] {
        detail::Report report;
        report.append(file.diagnostics());
        level.id_ = load_level(*core_, *file.plan_, report);
        level.diagnostics_ = report.take();
        core_->report.append(level.diagnostics_);
    });
    return level;
}

Component Scene::find(std::string_view name) const {
    const ComponentRecord* record = core_->registry.find_name(name);
    return record == nullptr ? Component() : record->self;
}

Component Scene::find_id(Payload id) const {
    return core_->registry.handle_of(id).value_or(Component());
}

bool Scene::alive(Component component) const { return core_->registry.find(component) != nullptr; }

std::string_view Scene::name(Component component) const {
    const ComponentRecord* record = core_->registry.find(component);
    return record == nullptr ? std::string_view() : record->details->name;
}

void Scene::destroy(Component component) {
    if (ComponentRecord* record = core_->registry.find(component)) core_->destroy(*record);
}

void Scene::emit_payload(Component component, const detail::OutputChannel* channel,
                         Payload payload) {
    detail::Output* output = core_->registry.find_output(component, channel);
    if (output == nullptr) [[unlikely]]
        return core_->report_if_foreign_output(component);
    core_->router.emit(*output, tagged_of(payload));
}

std::optional<Payload> Scene::state_payload(Component component,
                                            const detail::OutputChannel* channel) const {
    const detail::Output* output = core_->registry.find_output(component, channel);
    if (output == nullptr || output->state.is_blank()) return std::nullopt;
    return Payload(output->state.tagged());
}

void Scene::tick(double seconds) {
    if (core_->router.is_busy()) return core_->report_misuse("a handler called `tick`");
    if (!std::isfinite(seconds) || seconds < 0) {
        return core_->report_misuse(fmt::format("a tick cannot last {} seconds", seconds));
    }
    core_->router.tick(detail::to_nanoseconds(seconds));
}

Connection Scene::on_diagnostic(std::function<void(const Diagnostic&)> callback) {
    return core_->diagnostics.connect(
        [callback = std::move(callback)](const Diagnostic& diagnostic) {
            try {
                callback(diagnostic);
            } catch (...) {
                return;  // To report its failure would be to call it again.
            }
        });
}

Connection Scene::on_removal(std::function<void(Component)> callback) {
    return core_->removals.connect(core_->guard_subscriber(std::move(callback)));
}

void Scene::warn(std::string_view message) {
    core_->router.run([&] {
        core_->router.courier().report(detail::code::payload_refused, std::string(message));
    });
}

}  // namespace lw
