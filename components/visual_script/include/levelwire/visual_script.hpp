#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <levelwire/chart.hpp>
#include <levelwire/scene.hpp>

// Node graphs that compile to AngelScript. docs/visual-scripts.md has the node types. A function
// here that fails gives nothing or false, and adds the reason to `diagnostics`.
namespace lw::stock {

/// A `.vscript` file. Nothing is checked until it is read, saved or compiled.
struct VisualScript {
    enum class Kind { execution, truth, integer, number, text, vector, entity, any };
    /// None stands for 0, false or empty.
    using Value =
        std::variant<std::monostate, bool, std::int32_t, float, std::string, std::array<float, 3>>;

    struct Pin {
        Kind kind = Kind::execution;
        Value value = {};  ///< Of an input that has no wire, or of a constant's output.
    };

    struct Node {
        std::uint32_t id = 0;
        std::string type;
        std::array<float, 2> position = {};
        std::vector<Pin> inputs = {};
        std::vector<Pin> outputs = {};
        std::map<std::string, std::string> properties = {};
    };

    /// Pins count from 0, with those of execution.
    struct Wire {
        std::uint32_t from_node = 0;
        std::uint32_t from_pin = 0;
        std::uint32_t to_node = 0;
        std::uint32_t to_pin = 0;
    };

    struct Variable {
        std::string name;
        Kind kind = Kind::number;
        std::string literal = {};  ///< Its first value, like `8.0f`, `true` or `"text"`.
    };

    struct Parameter {
        std::string name;
        Kind kind = Kind::number;
    };

    struct Function {
        std::string name;
        Kind result = Kind::execution;  ///< That is, none.
        std::vector<Parameter> parameters = {};
        std::vector<Node> nodes = {};
        std::vector<Wire> wires = {};
    };

    struct CustomEvent {
        std::string name;
        std::vector<Parameter> parameters = {};
    };

    std::string class_name;
    std::string description = {};
    std::vector<Variable> variables = {};
    std::vector<Node> nodes = {};
    std::vector<Wire> wires = {};
    std::vector<Function> functions = {};
    std::vector<CustomEvent> custom_events = {};

    /// Appends a node with the pins of its type, and returns its `id`. `property` is the one that
    /// the type has; declare what it names first. `values` are for the data inputs in order, or for
    /// a constant. `function` is one of `functions`, or null for the main graph. It never fails:
    /// a node of an unknown type or name gets no pins, and is refused when the graph is read.
    std::uint32_t add_node(std::string_view type, std::string_view property = {},
                           const std::vector<Value>& values = {}, Function* function = nullptr);
};

[[nodiscard]] std::optional<VisualScript> read_visual_script(const DataFile& file,
                                                             std::vector<Diagnostic>& diagnostics);
/// The canonical text: one node or wire a line, and the same bytes for the same graph.
[[nodiscard]] std::string write_visual_script(const VisualScript& script);
/// Replaces the file whole or not at all, and never by one that could not be read.
[[nodiscard]] bool save_visual_script(std::string_view path, const VisualScript& script,
                                      std::vector<Diagnostic>& diagnostics);

struct VisualScriptCompileOptions {
    bool debug = false;  ///< Each node calls `debugTrace`.
};

/// The AngelScript.
[[nodiscard]] std::optional<std::string> compile_visual_script(
    const DataFile& file, std::vector<Diagnostic>& diagnostics,
    VisualScriptCompileOptions options = {});

/// Also of a graph that does not compile.
[[nodiscard]] std::optional<Chart> chart_visual_script(const DataFile& file,
                                                       std::vector<Diagnostic>& diagnostics);

#ifdef LEVELWIRE_WITH_ANGELSCRIPT
struct VisualScriptOptions {
    /// After that many, one call counts as endless, and is stopped. A statement is about one step.
    std::uint32_t step_limit = 1'000'000;
    /// Whether the nodes of all scripts show in traces, as if each had `debug="true"`. A graph that
    /// is too large for that runs without.
    bool debug = false;
};

/// `visual_script` runs the graph in its `file`.
void define_visual_script(Scene& scene, VisualScriptOptions options = {});
#endif

}  // namespace lw::stock
