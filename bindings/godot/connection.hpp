#pragma once

#include <functional>

#include "variant.hpp"

namespace lw::godot {

/// Calls a function for each emission of a Godot signal, for as long as it lives.
class Connection {
public:
    using Handler = std::function<void(Arguments)>;

    Connection(const Variant& object, std::string signal, Handler handler);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

private:
    ObjectId object_;
    std::string signal_;
    Variant callable_;
};

}  // namespace lw::godot
