#pragma once

#include <string_view>

#include <levelwire/scene.hpp>

namespace lw {

/// Whether anyone is listening to the trace. If not, a component need not word its reasons.
[[nodiscard]] bool is_traced(Scene& scene);

/// Tells the trace, and so `why`, that the component does nothing with a payload. `reason` follows
/// the word "since".
void add_trace_drop(Scene& scene, Component component, Payload payload, std::string_view reason);

}  // namespace lw
