#pragma once

#include <string_view>

#include "rows.hpp"

namespace lw::detail {

/// Sees the dependencies that no script spells out, or that may not outlast a move, so that a
/// search of a level's states can tell which values matter. It must change nothing.
class DependencyProbe {
public:
    /// Engine code reads a state by its name, or subscribes to an output.
    virtual void read(ComponentIndex component, std::string_view output) = 0;
    /// It subscribes to all events.
    virtual void read_events(ComponentIndex component) = 0;
    /// A computed source is linked.
    virtual void linked(LinkIndex link, OutputIndex output) = 0;

    virtual void joined(ComponentIndex group, ComponentIndex member) = 0;
    /// The script still has its links.
    virtual void removing(ScriptIndex script) = 0;
    /// A group's pattern may tell `Wasp#9` from `Wasp#10`.
    virtual void read_spawn_numbers() = 0;

protected:
    ~DependencyProbe() = default;
};

}  // namespace lw::detail
