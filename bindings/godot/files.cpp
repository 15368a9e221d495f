#include "files.hpp"

#include "variant.hpp"

namespace lw::godot {
namespace {

constexpr std::chrono::milliseconds time_between_looks(250);
/// Half of a script may be valid, and would wipe all that its other half remembers.
constexpr std::chrono::seconds wait_if_cut_off(3);

std::optional<std::string> bytes_of(const std::string& path) {
    constexpr std::int64_t read_mode = 1;
    const std::string full = godot_path(path);
    if (full.empty()) return std::nullopt;
    const Variant file = Variant::singleton("ClassDB").ask("class_call_static", "FileAccess",
                                                           "open", full, read_mode);
    if (file.id() == 0) return std::nullopt;
    std::string bytes(file.ask("get_length").integer(), '\0');
    bytes.resize(engine.read_file(engine.object_from_id(file.id()),
                                  reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()));
    return bytes;
}

}  // namespace

std::string godot_path(std::string_view path) {
    // A level may name `res://a` in full, which levelwire puts behind the level's own folder.
    if (const auto inner = path.rfind("/res:/"); inner != std::string_view::npos)
        path.remove_prefix(inner + 1);
    for (const std::string_view start : {"res:/", "user:/"}) {
        if (!path.starts_with(start)) continue;
        path.remove_prefix(start.size());
        return std::string(start).append(path.starts_with('/') ? "" : "/").append(path);
    }
    return "";
}

const std::string* Files::read(const std::string& path) {
    Watched& file = watched_[path];
    file.in_use = file.seen = bytes_of(path);
    return file.in_use ? &*file.in_use : nullptr;
}

std::vector<std::string> Files::paths() const {
    std::vector<std::string> found;
    found.reserve(watched_.size());
    for (const auto& entry : watched_) found.push_back(entry.first);
    return found;
}

// Godot gives a file's time in whole seconds, which would hide a second edit. So bytes are
// compared.
bool Files::take_news() {
    const auto now = Clock::now();
    if (now < next_look_) return false;
    next_look_ = now + time_between_looks;

    bool has_news = false;
    bool is_being_written = false;
    for (auto& [path, file] : watched_) {
        if (auto bytes = bytes_of(path); bytes != file.seen) {
            file.seen = std::move(bytes);
            file.seen_since = now;
            is_being_written = true;
        } else if (file.seen && file.seen != file.in_use) {
            has_news = true;
            const bool looks_cut_off = file.in_use && file.in_use->starts_with(*file.seen);
            if (looks_cut_off && now < file.seen_since + wait_if_cut_off) is_being_written = true;
        }
    }
    if (!has_news || is_being_written) return false;
    for (auto& [path, file] : watched_) file.in_use = file.seen;
    return true;
}

}  // namespace lw::godot
