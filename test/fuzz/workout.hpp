#pragma once

#include <map>

#include <levelwire/playthrough.hpp>

#include "stand_ins.hpp"

namespace lw::test::fuzz {

using Files = std::map<std::string, std::string>;

/// Throws, so that libFuzzer keeps the input and GoogleTest shows it.
void require(bool holds, const std::string& what);

/// `wait 1e9` is slow because it asks to be, so the targets skip such steps.
bool asks_for_many_ticks(const std::string& steps);

/// A scene as the program has it, with small limits and its files in memory. It holds all that is
/// done to it to what the manual promises for any input.
class Workout {
public:
    /// The file called "*" stands for any other.
    explicit Workout(Files files, const cli::Schema* schema = nullptr);

    /// A level that does not load must say why.
    bool load(const std::string& path);
    void play(const std::string& steps);
    /// A save must restore into another scene, which then saves the same. So must a snapshot.
    void check_saves();
    /// Also lints, reloads, streams out and in, and unloads.
    void finish();

    Scene scene;

private:
    [[nodiscard]] std::optional<std::string> read(const std::string& path) const;
    void see(const Diagnostic& diagnostic);

    Files files_;
    const cli::Schema* schema_;
    std::string path_;
    cli::StandIns stand_ins_;
    Connection diagnostics_;
    Playthrough playthrough_;
    std::size_t errors_ = 0;
    std::string last_error_;
    std::string broken_promise_;
};

}  // namespace lw::test::fuzz
