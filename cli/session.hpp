#pragma once

#include <iosfwd>
#include <string>
#include <unordered_map>

#include <levelwire/scene.hpp>

#include "command_line.hpp"

namespace lw::cli {

/// A scene with the stock components, and stand-ins for all that an engine would bring.
class Session {
public:
    /// `transcript` gets what shouters and stand-ins receive, unless it is null.
    Session(std::string_view level, std::ostream* transcript, const Console& console);

    Scene& scene() { return scene_; }
    [[nodiscard]] std::size_t errors() const { return errors_; }
    [[nodiscard]] std::size_t warnings() const { return warnings_; }

private:
    void define_stand_in();
    void print(const std::string& line);
    [[nodiscard]] std::string spell(Payload payload) const;

    Scene scene_;
    std::ostream* transcript_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
    /// By ID, since a payload can name a component that is gone.
    std::unordered_map<std::string, std::string> names_of_destroyed_;
    Connection diagnostics_;
    Connection removals_;
};

}  // namespace lw::cli
