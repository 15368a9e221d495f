#pragma once

#include <levelwire/saved_data.hpp>

#include "tree.hpp"

namespace lw::dialogue {

/// Names a choice by its node, its target and its words, so that an edit of the other choices does
/// not disturb it.
std::string choice_key(const Node& node, const stock::DialogueChoice& choice);

/// Which choices have ever been taken.
class Visits {
public:
    void add(const Node& node, const stock::DialogueChoice& choice) {
        keys_.insert(choice_key(node, choice));
    }
    [[nodiscard]] bool contains(const Node& node, const stock::DialogueChoice& choice) const {
        return keys_.contains(choice_key(node, choice));
    }

    void save(const Tree& tree, SavedData& data) const;
    /// A mark follows a choice that has been edited. If it cannot, it is reported as lost.
    void restore(const Tree& tree, const SavedData& data);

private:
    std::set<std::string> keys_;  ///< Each is one of the tree's.
};

}  // namespace lw::dialogue
