#pragma once

#include <memory>

#include "declarations.hpp"
#include "kit/element.hpp"

namespace lw::vscript {

struct Node;

/// One output of a node.
struct Port {
    const Node* node = nullptr;
    std::size_t pin = 0;

    /// Nodes that are compared lie in one vector, so this is the order of the file.
    friend auto operator<=>(const Port&, const Port&) = default;
};

/// A node that fits its type, with its wires. Only AppendString still has a pin of any kind.
struct Node {
    const VisualScript::Node* written;
    const NodeType* type;
    kit::Spot spot;
    Signature pins = {};
    std::vector<Port> sources = {};      ///< For each input.
    std::vector<const Node*> next = {};  ///< For each execution output.

    kit::Spot property_spot = {};

    [[nodiscard]] std::string_view property() const;
    /// "`Branch` 7".
    [[nodiscard]] std::string title() const;
};

struct Body {
    const VisualScript::Function* function = nullptr;  ///< Null for the main graph.
    std::vector<Node> nodes = {};
};

/// A file that has passed all checks but the compiler's. Its parts point to each other.
struct Graph {
    DataFile file;
    VisualScript script = {};
    std::optional<Declarations> declarations = {};
    std::vector<Body> bodies = {};  ///< The main graph first.
};

/// Null if it has errors.
std::unique_ptr<const Graph> read_graph(const DataFile& file, std::vector<Diagnostic>& diagnostics);

/// Holds the nodes and wires that `owner` has in the file to their types and to each other.
Body link_body(const kit::Element& owner, const Graph& graph,
               const VisualScript::Function* function);

/// Refuses the file unless `name` is one that a script may declare.
void check_name(const kit::Element& name, bool is_of_event = false);

}  // namespace lw::vscript
