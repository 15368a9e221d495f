#pragma once

#include "draft.hpp"

namespace lw::detail {

/// Runs the factories of a draft beside the scene as it is, so that one that refuses loses nothing.
/// End it with `take_back` or `confirm`.
class Trial {
public:
    Trial(SceneCore& scene, SceneDraft& draft) : scene_(scene), draft_(draft) {}

    /// False if a factory has failed, which is in the report.
    bool run(Purpose purpose, Report& report);
    void take_back();
    /// Destroys the objects that have been replaced, and has properties follow what is new.
    void confirm();

private:
    /// What a component was before it was remade.
    struct Former {
        ComponentRecord* record;
        Recipient recipient;
        bool has_object;
        Endpoint* instance;
        std::vector<std::pair<Output*, Value>> states = {};
        std::vector<std::pair<const Output*, Value>> first_payloads = {};
        FactoryNotes notes = {};
    };

    void seat(UnitDraft& unit, std::size_t at, Member& member);
    void set_aside(ComponentRecord& record);

    SceneCore& scene_;
    SceneDraft& draft_;
    std::vector<Former> formers_;
};

}  // namespace lw::detail
