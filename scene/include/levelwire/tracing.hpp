#pragma once

#include <string_view>

#include <levelwire/scene.hpp>

namespace lw {

/// Returns whether the scene is being traced. If it is not, a component can skip building the text
/// for `add_trace_drop`.
[[nodiscard]] bool is_traced(Scene& scene);

/// Records in the trace that the component has ignored a payload, so that a playthrough's `why`
/// step can explain it. Word `reason` so that it can follow the word "since".
void add_trace_drop(Scene& scene, Component component, Payload payload, std::string_view reason);

}  // namespace lw
