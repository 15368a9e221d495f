#pragma once

#include "source.hpp"
#include "value.hpp"

namespace lw::detail {

struct Node;
struct Script;

/// A node of a running script, or with no cell none. Its functions are in script.hpp.
struct NodeRef {
    Script* script = nullptr;
    Value* cell = nullptr;

    explicit operator bool() const { return cell != nullptr; }
    friend bool operator==(NodeRef a, NodeRef b) { return a.cell == b.cell; }

    [[nodiscard]] std::uint32_t node() const;
    [[nodiscard]] const Node& plan() const;
    [[nodiscard]] NodeRef input(std::size_t index) const;
    [[nodiscard]] Where where() const;

    // Of a pipe.
    [[nodiscard]] NodeRef payload() const;
    [[nodiscard]] Tagged channel() const;
};

}  // namespace lw::detail
