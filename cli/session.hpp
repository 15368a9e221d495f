#pragma once

#include <optional>

#include <levelwire/playthrough.hpp>

#include "console.hpp"
#include "stand_ins.hpp"

namespace lw::cli {

/// What the scenes of one command share.
struct Setup {
    std::optional<Schema> schema = {};
    std::vector<std::string> slices = {};
    std::uint64_t seed = 0;
    bool interprets = false;
    bool traces_nodes = false;  ///< Of visual scripts.
    /// The folder that no file may be outside of, or "" for none.
    std::string root = {};
    /// Reads files in place of the disk, if it is set.
    decltype(Options::read_file) read_file = {};

    /// The command line's paths start from the working directory, and a scene's from its root.
    [[nodiscard]] std::string from_root(const std::string& path) const;
    std::optional<DataFile> read_data(const std::string& path,
                                      std::vector<Diagnostic>& found) const;
};

/// A scene for one level, which passes on its diagnostics and counts its errors.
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
    Scene& scene() { return scene_; }
    [[nodiscard]] const StandIns& stand_ins() const { return stand_ins_; }
    [[nodiscard]] bool is_loaded() const { return is_loaded_; }
    [[nodiscard]] std::size_t errors() const { return errors_; }

private:
    void count(const Diagnostic& diagnostic);

    const Setup setup_;
    Scene scene_;
    StandIns stand_ins_;
    Report report_;
    std::vector<LevelFile> files_;  ///< The level is the last.
    bool is_loaded_ = false;
    std::size_t errors_ = 0;
    Connection diagnostics_;
};

}  // namespace lw::cli
