#pragma once

#include <levelwire/levelwire.h>

#include "members.hpp"

namespace lw::godot {

/// The levelwire type of the nodes that have one class and one script.
struct NodeType {
    struct Output {
        lw_output handle;
        std::size_t argument;  ///< Which of the signal's it carries.
    };

    lw_type handle = {};
    Members members;
    std::map<std::string, std::vector<Output>> outputs = {};  ///< By signal.
};

/// Declares each channel, so that levelwire itself finds a slip in a name, and says where it is.
class NodeTypes {
public:
    struct Handlers {
        lw_callback input;
        lw_callback save;
        lw_callback restore;
        void* user;
    };

    NodeTypes(lw_scene scene, Handlers handlers) : scene_(scene), handlers_(handlers) {}

    const NodeType& of(const Variant& node);

private:
    NodeType define(const Variant& node);
    void declare_inputs(const NodeType& type) const;
    void declare_outputs(NodeType& type) const;

    lw_scene scene_;
    Handlers handlers_;
    std::map<std::pair<std::string, ObjectId>, NodeType> types_;
    std::map<std::string, int> uses_of_name_;
    /// A script that is unloaded with its last node would come back as another.
    std::vector<Variant> scripts_;
};

}  // namespace lw::godot
