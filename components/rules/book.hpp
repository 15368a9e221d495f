#pragma once

#include <map>
#include <memory>
#include <set>

#include "kit/mention.hpp"
#include "kit/time.hpp"
#include "rule_index.hpp"
#include "vocabulary.hpp"

namespace lw::rules {

struct Action {
    const ActionType* type;
    kit::Spot spot;
    std::string text;             ///< Its first parameter, if that is a text or an entity.
    std::vector<double> numbers;  ///< The others.
};

struct Rule {
    stock::Rule written;
    kit::Spot spot;
    std::string key;  ///< For saves: its name or gist, and how many before it have that.
    std::size_t trigger;
    kit::Time period;
    std::vector<Action> actions;
    std::string source = {};          ///< Its entity, or "".
    std::size_t condition_count = 0;  ///< With those inside others.
};

/// The rules of a file, checked. It never changes.
struct Book {
    DataFile file;
    std::vector<Rule> rules = {};
    std::array<RuleIndex, triggers.size()> by_trigger = {};
    std::map<std::string, std::vector<std::size_t>, std::less<>> by_name = {};
    std::map<std::string, std::size_t> by_key = {};
    std::set<std::string> entities_in_conditions = {};
    std::set<std::string, std::less<>> facts = {};
    std::vector<kit::Mention> mentions = {};
    /// With their first payloads: "" for a flag, and 0 for a variable.
    std::map<std::string, std::string, std::less<>> world = {};
};

/// Null if it has errors.
std::shared_ptr<const Book> read_book(const DataFile& file, std::vector<Diagnostic>& diagnostics);

}  // namespace lw::rules
