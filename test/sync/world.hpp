#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace lw::test::sync {

/// Texts by their paths.
using Files = std::map<std::string, std::string>;

/// The first stays loaded, and the others are slices that come and go.
constexpr std::array level_paths{"main.level.xml", "east.level.xml", "west.level.xml"};

/// Levels that mix every system, with the files that they name. They report to the component `Log`.
Files random_world(std::uint32_t seed);

/// A level with every system that needs no other, and one with the `slice` that loads it in as many
/// milliseconds as `Dock.number` says.
constexpr const char* island_path = "island.level.xml";
constexpr const char* harbour_path = "harbour.level.xml";
Files random_island(std::uint32_t seed);

/// The inputs of `Log`, some with `=` and a payload, that show that each system has acted.
std::vector<std::string> signs_of_life();

}  // namespace lw::test::sync
