#pragma once

#include <iosfwd>
#include <optional>

#include "command_line.hpp"
#include "stand_ins.hpp"

namespace lw::cli {

/// A scene for one level, which passes on and counts its diagnostics.
class Session {
public:
    /// `transcript` gets what shouters and stand-ins receive, unless it is null.
    Session(std::string_view level, const std::optional<Schema>& schema, std::ostream* transcript,
            std::function<void(const Diagnostic&)> report);

    /// The slices first, and all together. False if any has errors.
    bool load(const std::string& level, const std::vector<std::string>& slices);

    Scene& scene() { return scene_; }
    [[nodiscard]] std::size_t errors() const { return errors_; }
    [[nodiscard]] std::size_t warnings() const { return warnings_; }

private:
    Scene scene_;
    StandIns stand_ins_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
    Connection diagnostics_;
};

}  // namespace lw::cli
