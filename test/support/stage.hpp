#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <levelwire/playthrough.hpp>
#include <levelwire/scene.hpp>

namespace lw::test {

using Lines = std::vector<std::string>;

/// A scene with the stock types and `thing`, which has every channel and notes what it receives.
/// Unless the options name another fallback type, a name that no component has becomes a thing.
class Stage {
public:
    /// A playthrough watches every wave, which keeps it off the very fastest path.
    explicit Stage(Options options = {}, bool has_playthrough = true);

    Level load(std::string_view level_contents);
    Level load_script(std::string script);
    bool play(const std::string& steps);

    /// Lines such as "Door::open=1", since the last call.
    Lines take_log();
    /// Codes such as "LW0301", since the last call.
    Lines take_codes();

    Scene scene;
    std::vector<Diagnostic> diagnostics;

private:
    Lines log_;
    Connection connection_;
    std::optional<Playthrough> playthrough_;
};

std::string repeated(std::string_view text, std::size_t times);

}  // namespace lw::test
