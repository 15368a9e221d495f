#pragma once

#include <optional>

#include <levelwire/playthrough.hpp>

#include "console.hpp"
#include "stand_ins.hpp"

namespace lw::cli {

/// What the scenes of one command share.
struct Setup {
    std::optional<Schema> schema;
    std::vector<std::string> slices;
    std::uint64_t seed = 0;
};

/// A scene for one level, which passes on and counts its diagnostics.
class Session {
public:
    using Report = std::function<void(const Diagnostic&)>;

    /// `transcript` gets a line for what each shouter and stand-in receives, unless it is empty.
    Session(const std::string& level, const Setup& setup, Report report,
            std::function<void(const std::string&)> transcript = {});

    /// The slices first, and all together. False if any has errors.
    bool load();
    /// Loads as the steps start. `-` is standard input.
    void play(Playthrough& playthrough, const std::string& steps, std::istream& in);
    /// Reports the traps in the level.
    void lint();

    Scene& scene() { return scene_; }
    [[nodiscard]] const StandIns& stand_ins() const { return stand_ins_; }
    [[nodiscard]] bool is_loaded() const { return is_loaded_; }
    [[nodiscard]] std::size_t errors() const { return errors_; }
    [[nodiscard]] std::size_t warnings() const { return warnings_; }

private:
    void count(const Diagnostic& diagnostic);

    Scene scene_;
    StandIns stand_ins_;
    Report report_;
    std::vector<LevelFile> files_;  ///< The level is the last.
    bool is_loaded_ = false;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
    Connection diagnostics_;
};

}  // namespace lw::cli
