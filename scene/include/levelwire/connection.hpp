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

    struct Slot;
    explicit Connection(std::unique_ptr<Slot> slot);

private:
    std::unique_ptr<Slot> slot_;
};

}  // namespace lw
