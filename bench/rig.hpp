#pragma once

#include <string>
#include <vector>

#include <levelwire/scene.hpp>

namespace lw::bench {

/// A level for levelwire.
struct Layout {
    /// `count` components, called `prefix` and a number from `first` on.
    struct Row {
        std::string_view type;
        std::string_view prefix;
        std::uint32_t count;
        std::uint32_t first = 0;
    };

    std::vector<Row> rows;
    std::string script;
};

/// A scene with the types that the benchmarks use. A `target` has the inputs `open` and `on` for
/// truths, `damage` for numbers and `text`, and passes them to the sinks under its own number.
/// Those of a level file are numbered in the order written.
class Rig {
public:
    explicit Rig(bool native_code = true);
    explicit Rig(const Layout& layout, bool native_code = true);

    void spawn(const std::vector<Layout::Row>& rows);

    /// The components of a row that counts from 0.
    [[nodiscard]] std::vector<Component> row(std::string_view prefix) const;

    /// Throws if there has been any diagnostic: the figures would be those of another level.
    void check() const;

    Scene scene;

    Output<bool> pressed;           ///< `button.state`
    Output<double> hit;             ///< Of a `player`, which takes `damage` too.
    Output<double> boost;           ///< Of a `player`.
    Output<double> armor;           ///< Of a `player`.
    Output<double> angle;           ///< Of a `sun`.
    Output<double> out;             ///< Of a `source`.
    Output<std::string_view> name;  ///< Of a `scorer`.
    Output<std::int32_t> score;     ///< Of a `scorer`.
    Output<Component> aim;          ///< Of a `turret`.
    Output<double> red;             ///< Of a `sensor`.
    Output<double> green;           ///< Of a `sensor`.
    Output<double> blue;            ///< Of a `sensor`.

private:
    std::uint32_t next_number_ = 0;  ///< Of the next target or player that is made.
    std::string diagnostics_;
    Connection log_;
};

}  // namespace lw::bench
