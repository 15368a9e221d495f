#pragma once

#include <list>

#include <levelwire/levelwire.h>

#include "variant.hpp"

namespace lw::godot {

/// The callables that hear outputs. Each follows a name, as a script does.
class Listeners {
public:
    explicit Listeners(lw_scene scene);
    Listeners(const Listeners&) = delete;
    Listeners& operator=(const Listeners&) = delete;

    /// False if the component has no such output.
    bool add(lw_component component, const std::string& output, const Variant& callable);
    void remove(const Variant& callable);
    /// For after a restore or a reload, which drop what is asked of the scene meanwhile.
    void renew();

private:
    struct Listener {
        std::string name;
        std::string output;
        Variant callable;
        lw_subscription subscription = {};
    };

    void subscribe(Listener& listener, lw_component component) const;

    lw_scene scene_;
    std::list<Listener> listeners_;
};

}  // namespace lw::godot
