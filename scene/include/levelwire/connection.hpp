#pragma once

#include <levelwire/callback.hpp>

namespace lw {

/// A subscription. It ends when this is destroyed or assigned to, even inside its own callback, and
/// may outlive its scene.
class [[nodiscard]] Connection {
public:
    Connection() = default;
    Connection(Connection&& other) noexcept = default;
    Connection& operator=(Connection&& other) noexcept = default;
    ~Connection() = default;

    /// False once it has ended, as it also does when its component or scene is gone, and in a
    /// rollback to before it was made.
    explicit operator bool() const;

    explicit Connection(detail::Shared slot) : slot_(std::move(slot)) {}

private:
    detail::Shared slot_;
};

}  // namespace lw
