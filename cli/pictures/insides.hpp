#pragma once

#include <nlohmann/json.hpp>

#include <levelwire/chart.hpp>
#include <levelwire/detail/probe.hpp>

#include "session.hpp"
#include "wiring.hpp"

namespace lw::cli {

/// What no wire shows: the chart and the state of each machine, and the members of each group.
class Insides {
public:
    Insides(const Scene& scene, const detail::Probe& probe, const Setup& setup)
        : scene_(scene), probe_(probe), setup_(setup) {}

    /// After the wiring has seen it. It returns the changes of state and membership, for the page.
    std::vector<nlohmann::json> note(const Trace& trace, const Wiring& wiring);

    /// Machines with the same rules, or the same file, share one.
    std::vector<stock::Chart> charts;
    std::map<std::size_t, std::size_t> chart_of_box;
    /// The boxes that have ever been in a group.
    std::set<std::size_t> members;

private:
    struct Watched {
        Component component;
        bool is_group = false;
        std::vector<Component> members = {};
    };

    void add_chart(std::size_t box, Component machine);
    void look_at(std::size_t box, const Wiring& wiring);
    void look_at_group(std::size_t box, Watched& group, const Wiring& wiring);

    const Scene& scene_;
    const detail::Probe& probe_;
    const Setup& setup_;
    std::map<std::size_t, Watched> watched_;  ///< By box.
    std::set<std::size_t> newcomers_;
    /// A restore or a reload is under way, which may change any of them with no trace.
    bool is_replaced_ = false;
    /// By file, rules and first state.
    std::map<std::tuple<std::string, std::string, std::string>, std::size_t> chart_numbers_;
    std::vector<nlohmann::json> changes_;
};

}  // namespace lw::cli
