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

// Visual scripts are node graphs that compile to AngelScript. docs/visual-scripts.md lists the node
// types. A function here that fails returns `std::nullopt` or false, and adds the reason to
// `diagnostics`.
namespace lw::stock {

/// Holds the contents of a `.vscript` file. The graph is checked only when it is read, saved or
/// compiled.
struct VisualScript {
    enum class Kind { execution, truth, integer, number, text, vector, entity, any };
    /// `std::monostate` stands for 0, false or empty, depending on the pin's kind.
    using Value =
        std::variant<std::monostate, bool, std::int32_t, float, std::string, std::array<float, 3>>;

    struct Pin {
        Kind kind = Kind::execution;
        Value value = {};  ///< The value of an input with no wire, or of a constant's output.
    };

    struct Node {
        std::uint32_t id = 0;
        std::string type;
        std::array<float, 2> position = {};
        std::vector<Pin> inputs = {};
        std::vector<Pin> outputs = {};
        std::map<std::string, std::string> properties = {};
    };

    /// A wire connects two pins. Pins are numbered from 0, and execution pins count too.
    struct Wire {
        std::uint32_t from_node = 0;
        std::uint32_t from_pin = 0;
        std::uint32_t to_node = 0;
        std::uint32_t to_pin = 0;
    };

    struct Variable {
        std::string name;
        Kind kind = Kind::number;
        std::string literal = {};  ///< The initial value, like `8.0f`, `true` or `"text"`.
    };

    struct Parameter {
        std::string name;
        Kind kind = Kind::number;
    };

    struct Function {
        std::string name;
        Kind result = Kind::execution;  ///< `execution` means that the function returns nothing.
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

    /// Appends a node with the pins that its type needs, and returns its `id`.
    ///
    /// `property` sets the node type's one property. If it names a variable, a function or an
    /// event, declare that first. `values` sets the data inputs in order, or a constant's output.
    /// `function` points to the element of `functions` that gets the node, or is null for the main
    /// graph.
    ///
    /// This call never fails. A node with an unknown type or name gets no pins, and is refused when
    /// the graph is read.
    std::uint32_t add_node(std::string_view type, std::string_view property = {},
                           const std::vector<Value>& values = {}, Function* function = nullptr);
};

/// Reads and checks a `.vscript` file.
[[nodiscard]] std::optional<VisualScript> read_visual_script(const DataFile& file,
                                                             std::vector<Diagnostic>& diagnostics);
/// Returns the graph's canonical text, with one node or wire on each line. The same graph always
/// gives the same bytes.
[[nodiscard]] std::string write_visual_script(const VisualScript& script);
/// Writes the graph to a file, which is replaced atomically. If the graph could not be read back,
/// this fails and leaves the file unchanged.
[[nodiscard]] bool save_visual_script(std::string_view path, const VisualScript& script,
                                      std::vector<Diagnostic>& diagnostics);

struct VisualScriptCompileOptions {
    bool debug = false;  ///< If true, the code of each node calls `debugTrace`.
};

/// Compiles a `.vscript` file, and returns the AngelScript source.
[[nodiscard]] std::optional<std::string> compile_visual_script(
    const DataFile& file, std::vector<Diagnostic>& diagnostics,
    VisualScriptCompileOptions options = {});

/// Returns a chart of the graph. This also works for a graph that does not compile.
[[nodiscard]] std::optional<Chart> chart_visual_script(const DataFile& file,
                                                       std::vector<Diagnostic>& diagnostics);

#ifdef LEVELWIRE_WITH_ANGELSCRIPT
struct VisualScriptOptions {
    /// A call into a script is treated as endless and stopped after this many steps. One statement
    /// is about one step.
    std::uint32_t step_limit = 1'000'000;
    /// If true, the nodes of all scripts appear in traces, as if each script had `debug="true"`. A
    /// graph that is too large for this runs without tracing.
    bool debug = false;
};

/// Defines the type `visual_script`, which runs the graph in its `file`.
void define_visual_script(Scene& scene, VisualScriptOptions options = {});
#endif

}  // namespace lw::stock
