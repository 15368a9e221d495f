#pragma once

#include <levelwire/levelwire.h>

namespace lw::godot {

/// Sets the property or calls the method that the channel names. The object is a `Wired`, and the
/// user pointer its `Nodes`.
void deliver(lw_call* call);

}  // namespace lw::godot
