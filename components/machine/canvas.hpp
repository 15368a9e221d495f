#pragma once

#include <map>

#include "kit/element.hpp"

namespace lw::machine {

/// The nodes and links of one level of a graph file: its root, a group, or a state's flow.
class Canvas {
public:
    struct Node {
        kit::Element element;
        std::uint32_t id;
        std::string type;
        /// By output pin: the link, and the place of the node that it leads to.
        std::map<std::uint32_t, std::pair<kit::Element, std::size_t>> links = {};

        /// Nothing if that pin is not wired.
        [[nodiscard]] std::optional<std::size_t> next(std::size_t pin) const;
        /// Refuses the file if a link starts from a further one.
        void expect_pins(std::size_t count) const;
    };

    explicit Canvas(const kit::Element& graph);

    /// Null if there is none. Refuses the file if there are two.
    [[nodiscard]] const Node* only(std::string_view type) const;

    std::vector<Node> nodes;
};

}  // namespace lw::machine
