#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "draft.hpp"

namespace lw::detail {

/// Gives the world the units and components of a draft, and runs their factories. The former
/// objects stay until `confirm`, so that a factory which refuses loses nothing.
class Trial {
public:
    Trial(const SaveParts& in, SceneDraft& draft)
        : in_(in), components_(in.components), draft_(draft) {}

    /// False if a factory has failed, which is in the report.
    bool run(Purpose purpose, Report& report);

    /// The units from before, with their scripts and the components that are doomed.
    [[nodiscard]] std::span<const UnitIndex> former_units() const { return former_units_; }

    /// Gives the remade components their former objects, before the world goes back.
    void take_back();
    /// Destroys the objects that have been replaced, and has properties follow what is new.
    void confirm(Purpose purpose);

private:
    /// What a component had before it was remade.
    struct Former {
        ComponentIndex component;
        std::uint32_t data;
        Objects::Loose object;
    };

    void add_components();
    void empty_former_units();
    void add_unit(UnitDraft& unit, const std::map<LevelId, std::shared_ptr<Source>>& former_levels);
    void inherit(UnitDraft& unit, const Source& former) const;
    void enrol_members(UnitDraft& unit);
    ComponentIndex add_gone(const UnitDraft& unit, std::size_t at);
    void set_aside(UnitDraft& unit, ComponentIndex component);
    void make(UnitDraft& unit, std::size_t at, Purpose purpose);
    void keep_ids_of_the_gone(const UnitDraft& unit, std::size_t at);

    const SaveParts& in_;
    Components& components_;
    SceneDraft& draft_;
    std::vector<UnitIndex> former_units_;
    std::vector<Former> formers_;
};

}  // namespace lw::detail
