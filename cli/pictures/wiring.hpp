#pragma once

#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>

#include <levelwire/scene.hpp>
#include <levelwire/trace.hpp>

namespace lw::cli {

/// All the components and nodes that a scene has had, gathered from its traces. What is loaded
/// again is the same as before.
class Wiring {
public:
    static constexpr std::size_t none = SIZE_MAX;

    struct Channel {
        std::string name;
        bool is_input;
    };

    struct Box {
        std::string name;
        std::string type;
        Place place;
        std::size_t instance = none;         ///< The box that it is a part of.
        std::vector<Channel> channels = {};  ///< Those that have been used.
        bool is_instance = false;
        bool is_slice = false;  ///< It stands for a level file, and counts as an instance.
    };

    /// A box, and one of its channels.
    using Port = std::pair<std::size_t, std::size_t>;

    struct Node {
        Trace::Node::Role role;
        std::string sign;
        std::string expression;
        std::string variable;
        Place place;
        std::size_t instance;
        std::vector<std::size_t> inputs = {};  ///< Each comes earlier.
        std::set<Port> links = {};

        /// Whether it is written out, as `@Door::open` is, and leads somewhere.
        [[nodiscard]] bool is_plain_link() const { return links.size() == 1 && inputs.size() < 2; }
        /// Whether it is written out, and leads nowhere.
        [[nodiscard]] bool is_loose() const {
            const bool is_link =
                role == Trace::Node::Role::source || role == Trace::Node::Role::pipe;
            return is_link && links.empty() && inputs.size() < 2;
        }
    };

    void note(const Trace& trace, const Scene& scene);

    /// `none` if the trace has no node, or one of a script that was removed before it started.
    [[nodiscard]] std::size_t node_of(const Trace& trace) const;
    [[nodiscard]] std::size_t box_of(Component component) const;
    /// The channel of a link, an emission, a catch-up or a delivery.
    std::optional<Port> port_of(const Trace& trace);

    std::vector<Box> boxes;
    std::vector<Node> nodes;

private:
    void add_box(const Trace& trace, const Scene& scene);
    void add_node(const Trace& trace);

    std::map<Component, std::size_t> by_component_;
    std::unordered_map<std::string, std::size_t> by_name_;
    std::map<std::tuple<std::size_t, bool, std::string>, std::size_t> channel_numbers_;
    std::unordered_map<std::uint64_t, std::size_t> by_id_;
    std::map<std::tuple<std::size_t, std::string, std::size_t, std::size_t, std::string>,
             std::size_t>
        by_place_;
};

}  // namespace lw::cli
