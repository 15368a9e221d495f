#pragma once

#include <cstddef>

#include "library.hpp"

namespace lw::detail {

/// Writes out again what a living component was made from. The world keeps only where that is.
class Plans {
public:
    Plans(const Components& components, const Library& library)
        : components_(components), library_(library) {}

    /// With the instances around it. Gives its place in `out`.
    std::size_t write_out(ComponentIndex component, Expansion& out) const;
    /// False for a level's component that has no factory.
    [[nodiscard]] bool has_plan(ComponentIndex component) const;
    /// Of a unit that was spawned.
    void write_arguments(UnitIndex unit, ComponentPlan& plan) const;

    /// For a diagnostic. It lasts until `tidy`.
    const Origin* origin_of(ComponentIndex instance) {
        return origins_.scope_of(write_out(instance, origins_));
    }
    void tidy() {
        if (!origins_.components.empty()) origins_ = {};
    }

private:
    const Components& components_;
    const Library& library_;
    Expansion origins_;
};

}  // namespace lw::detail
