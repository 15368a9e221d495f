#pragma once

// Writes kits as the peers' source code, with one handler for each output. A handler evaluates only
// the pipes that its output sets off, and stores only what another handler reads.

#include "levels/kit.hpp"

namespace lw::bench {

/// A source file that defines `kit_types()` of handlers.hpp.
std::string kits_in_cpp(const std::vector<Kit>& kits);

/// `plain` keeps state in upvalues and calls C functions, which suits an interpreter. `ffi` keeps
/// it in a struct and calls through LuaJIT's FFI, so that all of it compiles.
enum class LuaStyle : std::uint8_t { plain, ffi };

/// A chunk that places the kits in turn, and returns a table with a closure for each output.
std::string kits_in_lua(const std::vector<Kit>& kits, std::uint32_t copies, LuaStyle style);

}  // namespace lw::bench
