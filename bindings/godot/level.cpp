#include "level.hpp"

#include "log.hpp"

namespace lw::godot {

template <class... Values>
void Level::signal(const char* name, const Values&... values) const {
    Variant::of_object(node_).call("emit_signal", name, values...);
}

/// Some calls fail with a diagnostic, and others only with `lw_last_error`.
template <class Work>
bool Level::succeeds(Work work) {
    const std::size_t before = diagnostics_;
    if (work()) return true;
    if (diagnostics_ == before) log_error(path_, lw_last_error());
    return false;
}

template <class Work>
bool Level::succeeds_with(const Variant& component, const std::string& channel, Work work) {
    const lw_component found = component.type() == GDEXTENSION_VARIANT_TYPE_OBJECT
                                   ? nodes_->component_of(component)
                                   : lw_find(scene_, component.text().c_str());
    if (found.id != 0) return succeeds([&] { return work(found, channel.c_str()); });
    log_error(path_, "there is no component `" + component.text() + '`');
    return false;
}

std::shared_ptr<Level> Level::create(ObjectId node, std::string path, std::uint64_t seed) {
    auto level = std::make_shared<Level>(node, std::move(path), seed);
    level->nodes_.emplace(level->scene_, level);
    return level;
}

Level::Level(ObjectId node, std::string path, std::uint64_t seed)
    : node_(node), path_(std::move(path)), scene_(create_scene(seed)), listeners_(scene_) {
    const auto diagnose = [](const lw_diagnostic* found, void* self) {
        static_cast<Level*>(self)->report(*found);
    };
    const auto shout = [](lw_call* call) {
        const char* found = lw_name(call->scene, call->self);
        const std::string name = found != nullptr ? found : "";
        log_line(name + ": " + call->value.text);
        static_cast<Level*>(call->user)->signal("shouted", name, call->value.text);
    };
    const auto checkpoint = [](lw_call* call) {
        static_cast<Level*>(call->user)->signal("checkpoint_reached", call->value.text);
    };
    lw_on_diagnostic(scene_, diagnose, this);
    lw_on_checkpoint(scene_, checkpoint, this);
    lw_define_stock(scene_, shout, this);
}

Level::~Level() { lw_free(scene_); }

lw_scene Level::create_scene(std::uint64_t seed) {
    lw_options options{};
    options.seed = seed;
    options.user = &files_;
    options.read_file = [](const char* path, std::size_t* size, void* files) -> const char* {
        const std::string* bytes = static_cast<Files*>(files)->read(path);
        if (bytes == nullptr) return nullptr;
        *size = bytes->size();
        return bytes->data();
    };
    return lw_create(&options);
}

void Level::report(const lw_diagnostic& found) {
    ++diagnostics_;
    std::string file = godot_path(found.file);
    if (file.empty()) file = path_;
    log_diagnostic(found, file);
    signal("diagnosed", found.code, found.message, file, static_cast<std::int64_t>(found.line));
}

bool Level::reload() {
    if (!is_loaded()) {
        if (!succeeds([&] { return lw_load(scene_, path_.c_str()); })) return false;
        signal("loaded");
        return true;
    }
    // A level may have loaded slices, and each of those is among the files that have been read.
    bool has_worked = true;
    for (const std::string& path : files_.paths()) {
        if (!lw_is_loaded(scene_, path.c_str())) continue;
        if (!succeeds([&] { return lw_reload(scene_, path.c_str(), nullptr); })) has_worked = false;
    }
    listeners_.renew();
    if (has_worked) signal("reloaded");
    return has_worked;
}

// `lw_reload_changed` looks at the disk, where there is no `res://`.
void Level::reload_changed() {
    if (files_.take_news()) reload();
}

void Level::emit(const Variant& component, const std::string& output, const Variant& value) {
    const Payload payload = nodes_->payload_of(value);
    succeeds_with(component, output, [&](lw_component found, const char* channel) {
        return lw_emit_named(scene_, found, channel, payload.value());
    });
}

void Level::send(const Variant& component, const std::string& input, const Variant& value) {
    const Payload payload = nodes_->payload_of(value);
    succeeds_with(component, input, [&](lw_component found, const char* channel) {
        return lw_send(scene_, found, channel, payload.value());
    });
}

Variant Level::state(const Variant& component, const std::string& output) {
    Variant state;
    succeeds_with(component, output, [&](lw_component found, const char* channel) {
        lw_value value{};
        if (lw_state(scene_, found, channel, LW_ANY, &value)) {
            state = std::string_view(value.text, value.size);
            return true;
        }
        // A state may be blank. Only a subscription tells that from a slip in its name.
        const auto trial = lw_connect(
            scene_, found, channel, [](lw_call* /*call*/) {}, nullptr);
        return trial.bits != 0 && lw_disconnect(scene_, trial);
    });
    return state;
}

bool Level::listen(const Variant& component, const std::string& output, const Variant& callable) {
    return succeeds_with(component, output, [&](lw_component found, const char* channel) {
        return listeners_.add(found, channel, callable);
    });
}

std::string Level::save() {
    const char* save = nullptr;
    return succeeds([&] { return (save = lw_save(scene_)) != nullptr; }) ? save : "";
}

bool Level::restore(const std::string& save) {
    const bool has_worked = succeeds([&] { return nodes_->restore(save); });
    listeners_.renew();
    return has_worked;
}

}  // namespace lw::godot
