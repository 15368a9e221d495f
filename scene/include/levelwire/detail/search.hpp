#pragma once

#include <cstdint>
#include <optional>

#include <levelwire/component.hpp>

namespace lw {
class SavedData;
class Scene;
}  // namespace lw

// What the stock components and `levelwire explore` need to know of each other.
namespace lw::detail {

class SceneCore;

SceneCore& core_of(Scene& scene);

/// For a roll with too many outcomes to number.
constexpr std::uint64_t countless_sides = 0;

/// The side, from 1, that a search or a playthrough has chosen for this roll, if it has.
std::optional<std::uint64_t> chosen_side(Scene& scene, Component roller, std::uint64_t sides);

/// Whether the data only serves to tell states of play apart, and is never restored. It should then
/// have no random seed, and its times should count from now.
bool is_for_search(const SavedData& data);

}  // namespace lw::detail
