#pragma once

#include <map>
#include <string>

#include <levelwire/scene.hpp>

#include "program.hpp"

// Takes the steps of a random level on the real runtime.
namespace lw::test::model {

/// The components' IDs by their names.
using Ids = std::map<std::string, std::string>;

/// As a line of a playthrough; a `load` as the contents of its level.
std::string spell(const Step& step);

/// The elements that make one of `component_names`. An instance has `script` in its prefab.
std::string element_for(const std::string& name, const std::string& script = "");

/// Through the API, with no playthrough watching. Not for `load` and `unload`.
void take_directly(Scene& scene, const Step& step, const Ids& ids);

}  // namespace lw::test::model
