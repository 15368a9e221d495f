#pragma once

#include <functional>
#include <string>

#include <levelwire/scene.hpp>

#include "former_names.hpp"
#include "schema_file.hpp"

namespace lw::cli {

/// Defines the types of a scene that has no engine: the stock ones, and stand-ins that print what
/// they receive.
class StandIns {
public:
    /// The type that has every channel. No XML tag can be called this.
    static constexpr auto open_type = "stand in";

    /// `print` may be empty. With `traces_nodes`, each node of a visual script shows in traces.
    StandIns(Scene& scene, std::function<void(const std::string& line)> print,
             bool traces_nodes = false);

    void define_stock();
    /// Each of its types, and no other.
    void define(const Schema& schema);

    /// `"text"`, or `@Name` for the ID of a component that is there or has lately been.
    [[nodiscard]] std::string spell(Payload payload) const;
    /// The name of such a component, or "" if the payload is anything else.
    [[nodiscard]] std::string_view name_in(Payload payload) const;

private:
    void define_stock(std::string_view name);
    void define(const TypeSchema& type);
    void print_delivery(Component self, std::string_view channel, Payload payload) const;

    Scene& scene_;
    std::function<void(const std::string&)> print_;
    bool traces_nodes_;
    FormerNames former_names_;
    Connection removals_;
    Connection checkpoints_;
};

/// What `levelwire schema` prints.
std::string stock_schema();

/// The types that `StandIns` would define for that schema, or for none.
Schema types_for(const std::optional<Schema>& engines);

}  // namespace lw::cli
