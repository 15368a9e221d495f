#pragma once

#include <string_view>

#include "rows.hpp"

namespace lw::detail {

/// Sees the reads that no script spells out, so that a search of a level's states can tell which
/// values matter. It must change nothing.
class ReadProbe {
public:
    /// Engine code reads a state by its name, or subscribes to an output.
    virtual void read(ComponentIndex component, std::string_view output) = 0;
    /// It subscribes to all events.
    virtual void read_events(ComponentIndex component) = 0;
    /// A computed source is linked.
    virtual void linked(LinkIndex link, OutputIndex output) = 0;

protected:
    ~ReadProbe() = default;
};

}  // namespace lw::detail
