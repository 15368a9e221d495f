#include "instance.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kit/time.hpp"

namespace lw::vscript {
namespace {

Component owner_in(const Properties& given) {
    return given.get<std::string>("owner").empty() ? given.self() : given.get<Component>("owner");
}

template <class T>
std::optional<VisualScript::Value> as_value(std::optional<T> value) {
    return value ? std::optional<VisualScript::Value>(*value) : std::nullopt;
}

/// Takes as many parts from the front as that kind has. Nothing if there are too few.
std::optional<std::string_view> take_parts(std::string_view& list, Kind kind) {
    std::size_t end = 0;
    for (int parts = kind == Kind::vector ? 3 : 1; parts > 0; --parts) {
        end = list.find(',', end);
        if (end++ == std::string_view::npos) return std::nullopt;
    }
    return std::exchange(list, list.substr(end)).substr(0, end - 1);
}

}  // namespace

Instance::Instance(Instances& all, const Properties& given, std::shared_ptr<const Program> program)
    : entities(all.scene, all.health, all.parts_made, given.self(), owner_in(given),
               std::bind_front(&Instance::complain, this)),
      random(given.self()),
      scene_(all.scene),
      health_(all.health),
      workload_(all.workload),
      self_(given.self()),
      owner_entry_(all.by_owner, given.component_name("owner"), self_),
      program_(std::move(program)) {
    if (program_ == nullptr) return;
    const Graph& graph = *program_->graph;
    object_ = program_->engine->construct(*program_->type);
    *static_cast<Entity*>(object_->GetAddressOfProperty(0)) = Entities::owner;
    for (std::size_t at = 0; at < graph.script.variables.size(); ++at) {
        if (graph.script.variables[at].kind == Kind::entity)
            entity_variables_.push_back(static_cast<Entity*>(variable(at)));
    }
    for (const auto& event : graph.declarations->events) given.add_input(event.first);
    for (const std::string_view event : program_->fired_events) given.add_event(event);
    scene_.call_when_settled(self_);
}

Instance::~Instance() {
    clean_up_with_thread();
    if (object_ != nullptr) object_->Release();
}

void* Instance::variable(std::size_t number) const {
    return object_->GetAddressOfProperty(static_cast<asUINT>(number + 1));
}

void Instance::settle() {
    health_.settle();
    if (workload_.settle(self_)) scene_.call_when_settled(self_);
    if (!destroyer_.finish() && !has_started_) start();
}

void Instance::resume() { has_started_ ? ask_for_tick() : scene_.call_when_settled(self_); }

void Instance::start() {
    if (!has_owner()) return early_calls_.clear();
    has_started_ = true;
    // Alarms go off in the order set. One that is made during a tick lets the older ones set
    // theirs.
    const kit::Time rest = kit::rest_of_tick(scene_);
    if (rest > 0 && program_->update != nullptr) {
        has_alarm_ = waits_for_scene_time_ = true;
        updated_until_ = kit::tick_end(scene_);
        scene_.set_alarm(self_, kit::to_seconds(rest));
    }
    ask_for_tick();
    // Their entities must keep their numbers.
    ++calls_under_way_;
    run(program_->method("Start"), {});
    for (const auto& [method, arguments] : std::exchange(early_calls_, {})) run(method, arguments);
    --calls_under_way_;
}

void Instance::ask_for_tick() {
    if (has_alarm_ || !has_started_ || !has_owner()) return;
    if (program_->update == nullptr && pressed_keys.empty()) return;
    has_alarm_ = true;
    scene_.set_alarm(self_, 0);
}

void Instance::wake() {
    has_alarm_ = false;
    if (!has_started_) return start();
    const kit::Time length = kit::rest_of_tick(scene_);
    if (!std::exchange(waits_for_scene_time_, false) || length > 0) {
        updated_until_ = kit::tick_end(scene_);
        const VisualScript::Value seconds = static_cast<float>(kit::to_seconds(length));
        run(program_->update, {&seconds, 1});
        pressed_keys.clear();
    }
    ask_for_tick();
}

void Instance::press(std::string_view key) {
    held_keys.emplace(key);
    if (has_owner()) pressed_keys.emplace(key);
    ask_for_tick();
}

void Instance::meet(const char* method, Component other) {
    call(program_->method(method), {static_cast<std::int32_t>(entities.number_for(other))});
}

void Instance::take_damage(float amount) { call(program_->method("OnDamaged"), {amount}); }

std::optional<VisualScript::Value> Instance::read_argument(Payload payload, Kind kind) {
    switch (kind) {
        case Kind::truth: return payload.truth();
        case Kind::integer: return as_value(Convert<std::int32_t>::read(payload));
        case Kind::number: return as_value(Convert<float>::read(payload));
        case Kind::vector: return as_value(read_vector(payload));
        case Kind::text: return payload.text();
        default: break;
    }
    const Component found = scene_.find_id(payload);
    if (!found && payload.truth()) return std::nullopt;
    return static_cast<std::int32_t>(entities.number_for(found));
}

void Instance::take_event(std::string_view name, Payload payload) {
    const Parameters& parameters = *program_->graph->declarations->event(name)->parameters;
    const std::string text = payload.text();
    std::string_view rest = text;
    Arguments arguments;
    for (const auto& parameter : parameters) {
        const auto part =
            &parameter == &parameters.back() ? rest : take_parts(rest, parameter.kind);
        const auto value = part ? read_argument(*part, parameter.kind) : std::nullopt;
        if (!value) {
            std::vector<std::string_view> kinds;
            for (const auto& next : parameters) kinds.push_back(name_of(next.kind));
            return scene_.warn(fmt::format("the event {} of {} needs `{}`, but got {}",
                                           kit::ticked(name), kit::called(scene_, self_),
                                           fmt::join(kinds, ","), kit::ticked(text)));
        }
        arguments.push_back(*value);
    }
    call(program_->method(program_->compiled.event_methods.find(name)->second.c_str()),
         std::move(arguments));
}

void Instance::call(asIScriptFunction* method, Arguments arguments) {
    if (has_started_) return run(method, arguments);
    if (has_owner()) early_calls_.emplace_back(method, std::move(arguments));
}

void Instance::run(asIScriptFunction* method, std::span<const VisualScript::Value> arguments) {
    // An Update comes once in a tick, so it is no part of a loop.
    const bool is_counted = method != program_->update;
    if (method != nullptr && !destroyer_.has_ended() && has_owner() &&
        (!is_counted || admit(*method))) {
        ++calls_under_way_;
        auto [steps, error] = program_->engine->run(*this, *program_, *object_, *method, arguments);
        --calls_under_way_;
        if (is_counted) workload_.charge(share_, steps);
        if (error) report_stop(*std::move(error));
    }
    if (calls_under_way_ == 0) entities.tidy(entity_variables_);
}

bool Instance::admit(const asIScriptFunction& method) {
    if (workload_.needs_settling(self_)) scene_.call_when_settled(self_);
    const auto verdict = workload_.admit(share_);
    if (verdict != kit::Workload::Verdict::stop) return verdict == kit::Workload::Verdict::go_on;
    const Node* node = program_->main_node_of(method);
    report_stop(kit::diagnostic_at(
        kit::stopped, program_->graph->file, node != nullptr ? node->spot : kit::Spot(),
        fmt::format("the script runs {}again and again, and {}",
                    node != nullptr ? node->title() + ' ' : "", workload_.reason()),
        "look for a loop of pipes that leads from its events back to its inputs"));
    return false;
}

void Instance::report_stop(Diagnostic error) {
    // An Update would say the same in every tick.
    if (!errors_.insert(error.message).second) return;
    error.notes.push_back({"it is the script of " + kit::called(scene_, self_), {}});
    scene_.report(error);
}

void Instance::complain(const std::string& reason, const std::string& hint) {
    const Node& node = Call::current()->node();
    if (!complaints_.insert(&node).second) return;
    scene_.report(kit::diagnostic_at(
        kit::no_effect, program_->graph->file, node.spot,
        fmt::format("at {} of {}, {}", node.title(), kit::called(scene_, self_), reason), hint));
}

void Instance::trace(std::string_view value) {
    const Node& node = Call::current()->node();
    std::string step = fmt::format("{} {}", node.type->name, node.written->id);
    if (node.type->is_value()) step += " = " + kit::ticked(value);
    scene_.add_trace_step(self_, step, program_->graph->file.place(node.spot.offset));
}

}  // namespace lw::vscript
