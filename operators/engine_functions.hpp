#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "update.hpp"

namespace lw::detail {

/// What `Scene::define_function` adds to the language.
struct EngineFunction {
    std::string name;
    std::string description;
    std::vector<std::string> parameters;  ///< Their types, as the schema names them.
    std::string result;
    /// No input of the site is blank. It gives blank if there is no result.
    std::function<Value(const Site&, WaveContext&)> call;
};

/// By the symbols of their names. A script finds its function by name at each call, so a function
/// can be defined anew while scripts use it.
struct EngineFunctions : std::map<Symbol, EngineFunction> {};

}  // namespace lw::detail
