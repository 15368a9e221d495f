#pragma once

#include "image.hpp"

// A snapshot is the values that waves change. What they leave alone is in an image, which all
// snapshots share for as long as no component or script comes or goes.
namespace lw::detail {

/// The scene at the first snapshot of its present components and scripts.
struct SnapshotShape {
    /// By its script's place among all, and its own.
    using NodeNumber = std::pair<std::uint32_t, std::uint32_t>;

    std::shared_ptr<TextPool> texts;  ///< Outlasts the values, and tells which scene it is of.
    std::uint64_t reloads;
    Image image;
    std::vector<NodeNumber> changing_cells = {};
    std::vector<NodeNumber> computed_links = {};
};

/// Where the values of a shape are in the scene now.
struct SnapshotLayout {
    std::shared_ptr<const SnapshotShape> shape;
    std::uint64_t changes;  ///< The scene's count of them, for as long as this holds.
    /// Those of the shape that are there. After a rollback, the engine may have attached others.
    std::size_t components = 0;
    std::vector<Script*> scripts = {};
    std::vector<Value*> cells = {};
    std::vector<NodeRef> computed_links = {};
    // Null for what is the engine's, and has gone.
    std::vector<Output*> states = {};
    std::vector<ComponentRecord*> with_hooks = {};
    std::set<const Endpoint*> outsiders = {};  ///< Attached, and not of the shape. Only looked up.
};

struct Moment {
    struct Waiting {
        Countdown countdown;
        SnapshotShape::NodeNumber delay;
        std::uint64_t alarm_of;  ///< An ID, or 0 for a delay.
        Value payload;
    };

    std::shared_ptr<const SnapshotShape> shape;  ///< First, so that its texts go last.
    bool is_whole = false;
    Nanoseconds time{};
    double carry = 0;
    std::vector<SavedPost> posts;
    std::vector<Value> values;  ///< Of the cells, and then of the states.
    std::vector<std::pair<LinkState, Value>> computed_links;  ///< With what a pipe holds.
    std::vector<Waiting> waiting;
    std::vector<SavedFields> fields;
};

// False on failure, which the scene reports.
bool take_moment(SceneCore& scene, Moment& moment);
/// `moment` may be null.
bool return_to(SceneCore& scene, Moment* moment);

}  // namespace lw::detail
