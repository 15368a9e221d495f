#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include <levelwire/component.hpp>

namespace lw::stock {

/// Answers the conditions of rules and dialogues that no pipe has. `hasItem:letter` goes to the one
/// called `hasItem`, with the parameter `letter`. The subject is whom a rule is about, or the
/// dialogue.
using Evaluators =
    std::map<std::string, std::function<bool(std::string_view parameter, Component subject)>,
             std::less<>>;

}  // namespace lw::stock
