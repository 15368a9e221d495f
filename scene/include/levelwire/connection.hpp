#pragma once

#include <levelwire/callback.hpp>

namespace lw {

/// Keeps a subscription or a task alive. Destroying or assigning to the connection ends it, and you
/// may do so inside its own callback. A connection may outlive its scene.
class [[nodiscard]] Connection {
public:
    Connection() = default;
    Connection(Connection&& other) noexcept = default;
    Connection& operator=(Connection&& other) noexcept = default;
    ~Connection() = default;

    /// Returns false once the subscription has ended. A subscription also ends when its component
    /// or its scene is destroyed, or when the scene rolls back to before it was made.
    explicit operator bool() const;

    explicit Connection(detail::Shared slot) : slot_(std::move(slot)) {}

private:
    detail::Shared slot_;
};

}  // namespace lw
