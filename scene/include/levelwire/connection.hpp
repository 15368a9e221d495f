#pragma once

#include <memory>

namespace lw {

/// A subscription. It ends when this is destroyed or assigned to, even inside its own callback, and
/// may outlive its scene.
class [[nodiscard]] Connection {
public:
    Connection();
    Connection(Connection&& other) noexcept;
    Connection& operator=(Connection&& other) noexcept;
    ~Connection();

    /// False once it has ended, as it also does when its component or scene is gone.
    explicit operator bool() const;

    struct Slot;
    explicit Connection(std::unique_ptr<Slot> slot);

private:
    std::unique_ptr<Slot> slot_;
};

}  // namespace lw
