#pragma once

#include <map>
#include <set>

#include <levelwire/detail/probe.hpp>
#include <levelwire/overlay.hpp>
#include <levelwire/trace.hpp>

#include "messages.hpp"
#include "session.hpp"

namespace lw::cli {

/// A text, or `{"component": NAME}` for a component's ID.
Message payload_message(const StandIns& stand_ins, const std::string& payload);

/// Tells a client how a scene's named components have changed since it was last told. It looks only
/// at those that have had a part in a wave. Make it before the level loads.
class ComponentFeed {
public:
    explicit ComponentFeed(Session& session);

    /// Sets the reply's `removed`, `components` and `states`.
    void add_changes(Message& reply);

private:
    struct Told {
        Message description;
        std::map<std::string, std::string> states;
    };

    /// A stand-in has every channel, so the ones to list are those that the level uses.
    struct Linked {
        std::set<std::string> inputs;
        std::set<std::string> outputs;
    };

    void note(const Trace& trace);
    void add_changes_of(const std::string& name, Message& reply);
    [[nodiscard]] Message describe(Component component, Overlay::Description about) const;

    Session& session_;
    detail::Probe probe_;
    std::map<std::string, Told> told_;
    std::map<std::string, std::string> files_;
    std::map<std::string, Linked> linked_;
    std::set<std::string> touched_;
    bool is_all_touched_ = true;
    Connection traces_;
};

}  // namespace lw::cli
