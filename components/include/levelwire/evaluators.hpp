#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include <levelwire/component.hpp>

namespace lw::stock {

/// Evaluators are your functions that answer the conditions of rules and dialogues. An evaluator is
/// asked only if no pipe has supplied the answer. The condition `hasItem:letter` calls the
/// evaluator named `hasItem` with the parameter `letter`. `subject` is the component that the rule
/// is about, or the dialogue itself.
using Evaluators =
    std::map<std::string, std::function<bool(std::string_view parameter, Component subject)>,
             std::less<>>;

}  // namespace lw::stock
