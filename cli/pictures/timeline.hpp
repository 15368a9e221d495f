#pragma once

#include <nlohmann/json.hpp>

#include "stand_ins.hpp"
#include "wiring.hpp"

namespace lw::cli {

/// The waves of a playthrough, for the page. A level's start-up counts as one.
class Timeline {
public:
    explicit Timeline(const StandIns& stand_ins) : stand_ins_(stand_ins) {}

    /// After the wiring has seen it.
    void note(const Trace& trace, Wiring& wiring);

    nlohmann::json waves = nlohmann::json::array();
    bool is_cut_short = false;

private:
    void note_change(const Trace& trace, Wiring& wiring);
    void add_event(const Trace& trace, Wiring& wiring);
    void begin_wave(const Trace& trace, const std::string& title);
    void add_to_title(const std::string& words);
    void attach_changes();

    const StandIns& stand_ins_;
    std::size_t events_ = 0;
    std::uint64_t last_wave_ = 0;
    std::unordered_map<std::uint64_t, std::size_t> wave_of_;

    /// What has come or gone, and waits for the wave that it belongs to.
    nlohmann::json changes_ = nlohmann::json::array();
    /// The first of those that no wave has caused. It gets a wave of its own if no other follows.
    std::optional<Trace> first_change_;
    /// By box. A restore makes a component's successor before it destroys the component.
    std::unordered_map<std::size_t, int> living_;
    /// By node, for the output that a source is about to be linked to again.
    std::unordered_map<std::uint64_t, std::string> resumed_values_;

    // Of the last wave.
    std::size_t titled_ = 0;  ///< The emissions, or removals, that its title counts.
    bool is_removal_ = false;
    bool is_closed_ = false;  ///< To further emissions.
    bool is_alarm_ = false;
};

}  // namespace lw::cli
