#pragma once

#include <set>

#include "history.hpp"

// What leads to a component's channels.
namespace lw::detail {

/// Those of its groups too, in the order written.
std::vector<NodeRef> pipes_into(const Scripts& scripts, ComponentIndex component);
std::vector<NodeRef> pipes_into(const Scripts& scripts, ComponentIndex component,
                                const std::string& channel);

/// The nodes that those pipes read, at any distance, and the pipes themselves.
std::vector<NodeRef> nodes_before(const Scripts& scripts, ComponentIndex component,
                                  const std::string& channel);

/// What a source is linked to. 0 for any other node.
OutputIndex output_read_by(NodeRef node);

/// Whether the output only shows what the input of that name has received.
bool mirrors_input(const Components& components, ComponentIndex component,
                   const std::string& output);

/// The inputs that may have a part in the output, of those that have a pipe or have received
/// something. Only a stock component is known to emit for no reason but its inputs, so others have
/// none.
std::set<std::string> inputs_behind(const History& history, const Scripts& scripts,
                                    ComponentIndex component, const std::string& output);

}  // namespace lw::detail
