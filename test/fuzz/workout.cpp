#include "workout.hpp"

#include <algorithm>
#include <sstream>

#include <levelwire/stock.hpp>

#include "support/folder.hpp"

namespace lw::test::fuzz {
namespace {

constexpr Limits small_limits{.file_bytes = 200'000,
                              .components = 300,
                              .payload_bytes = 2000,
                              .emissions = 500,
                              .pending_delays = 100};

}  // namespace

bool asks_for_many_ticks(const std::string& steps) {
    for (const std::string_view verb : {"wait", "tick", "takes"}) {
        for (auto at = steps.find(verb); at != std::string::npos; at = steps.find(verb, at + 1)) {
            const std::size_t after = at + verb.size();
            std::istringstream line(steps.substr(after, steps.find_first_of("\r\n", at) - after));
            for (std::string word; line >> word && word != "if";) {
                const std::string whole = word.substr(0, word.find('.'));
                if (whole.size() > (verb == "tick" ? 2 : 1) ||
                    word.find_first_of("eE") != std::string::npos)
                    return true;
            }
        }
    }
    return false;
}

void require(bool holds, const std::string& what) {
    if (!holds) throw std::logic_error(what);
}

Workout::Workout(Files files, const cli::Schema* schema)
    : scene({.limits = small_limits,
             .root = ".",
             .read_file = std::bind_front(&Workout::read, this),
             .fallback_type = cli::StandIns::open_type,
             .invent_components = files.contains("a.script")}),
      files_(std::move(files)),
      schema_(schema),
      stand_ins_(scene, [](const std::string& /*line*/) {}),
      diagnostics_(scene.on_diagnostic(std::bind_front(&Workout::see, this))),
      playthrough_(scene) {
    schema != nullptr ? stand_ins_.define(*schema) : stand_ins_.define_stock();
    // They take longer to read than most inputs.
    if (std::ranges::any_of(files_, [](const auto& file) {
            return file.second.find("prefab") != std::string::npos;
        }))
        stock::define_presets(scene);
}

std::optional<std::string> Workout::read(const std::string& path) const {
    if (path.ends_with("a.save") && std::filesystem::is_regular_file("a.save"))
        return read_file("a.save");
    for (const std::string& name : {path.substr(path.rfind('/') + 1), std::string("*")}) {
        if (files_.contains(name)) return files_.at(name);
    }
    return std::nullopt;
}

void Workout::see(const Diagnostic& diagnostic) {
    const std::string shown = render(diagnostic);
    if (diagnostic.severity == Diagnostic::Severity::error) {
        ++errors_;
        last_error_ = shown;
    }
    // No engine is here to throw, and what the compiler of graphs takes, AngelScript must.
    if (diagnostic.code == "LW0601" || diagnostic.message.starts_with("AngelScript refuses") ||
        shown.find('\x1B') != std::string::npos)
        broken_promise_ = shown;
}

bool Workout::load(const std::string& path) {
    path_ = path;
    const bool is_loaded = bool(scene.load(path));
    require(is_loaded || errors_ != 0, "a load has failed with no error");
    require(broken_promise_.empty(), broken_promise_);
    return is_loaded;
}

void Workout::play(const std::string& steps) {
    if (asks_for_many_ticks(steps)) return;
    std::optional<Folder> for_saves;
    if (steps.find("save") != std::string::npos) for_saves.emplace();
    std::istringstream stream(steps);
    require(playthrough_.play(stream, "a.play") || errors_ != 0, "a step has failed with no error");
    require(broken_promise_.empty(), broken_promise_);
}

void Workout::check_saves() {
    const std::string save = scene.save();
    if (save.empty()) return;
    Snapshot snapshot;
    require(scene.take_snapshot(snapshot), last_error_);
    scene.tick(0.5);
    require(scene.roll_back(snapshot), last_error_);
    require(scene.save() == save, "after a rollback\n" + scene.save() + "is not\n" + save);

    Workout other(files_, schema_);
    require(other.scene.restore(save), other.last_error_ + save);
    require(other.scene.save() == save,
            "after a restore\n" + other.scene.save() + "is not\n" + save);
    other.scene.tick(0.5);
    require(other.broken_promise_.empty(), other.broken_promise_);
}

void Workout::finish() {
    check_saves();
    const LevelFile file = scene.read(path_);
    for (const Diagnostic& trap : scene.lint(file)) see(trap);
    if (const Level level = scene.find_level(path_)) {
        scene.reload(level, file);
        scene.tick(0.5);
        scene.stream_out(level);
        scene.tick(0.25);
        check_saves();
        scene.load(file);
        scene.tick(0.5);
        scene.unload(level);
    }
    require(broken_promise_.empty(), broken_promise_);
}

}  // namespace lw::test::fuzz
