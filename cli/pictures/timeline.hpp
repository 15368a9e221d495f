#pragma once

#include <nlohmann/json.hpp>

#include "stand_ins.hpp"
#include "wiring.hpp"

namespace lw::cli {

/// The steps of a playthrough and their waves, for the page. The loading of the level is the first
/// step, and a level's start-up counts as one wave.
class Timeline {
public:
    explicit Timeline(const StandIns& stand_ins);

    void begin_step(const Place& place, bool is_question);
    /// After the wiring has seen it. `changes` are those that it has made to insides.
    void note(const Trace& trace, Wiring& wiring, std::vector<nlohmann::json> changes);
    // These belong to the step that has last begun.
    void note(const Diagnostic& diagnostic);
    void note_printed(std::string_view lines);

    nlohmann::json steps = nlohmann::json::array();
    nlohmann::json waves = nlohmann::json::array();
    /// Payloads as a script spells them. Events and changes give their numbers.
    std::vector<std::string> values;
    bool is_cut_short = false;

private:
    void note_change(const Trace& trace, Wiring& wiring);
    void add_event(const Trace& trace, Wiring& wiring);
    void begin_wave(const Trace& trace, const std::string& title);
    void add_to_title(const std::string& words);
    void attach_changes();
    void add_message(std::string_view text);
    std::size_t number_of(const std::string& payload);

    const StandIns& stand_ins_;
    std::size_t events_ = 0;
    std::uint64_t last_wave_ = 0;
    /// By trace: its wave, and its place among the events of that.
    std::unordered_map<std::uint64_t, std::pair<std::size_t, std::size_t>> event_of_;
    std::size_t first_wave_of_step_ = 0;
    std::unordered_map<std::string, std::size_t> value_numbers_;
    std::size_t value_bytes_ = 0;

    /// What has come or gone, and waits for the wave that it belongs to.
    nlohmann::json changes_ = nlohmann::json::array();
    /// The first of those that no wave has caused. It gets a wave of its own if no other follows.
    std::optional<Trace> first_change_;
    /// By box. A restore makes a component's successor before it destroys the component.
    std::unordered_map<std::size_t, int> living_;
    /// By node, for the output that a source is about to be linked to again.
    std::unordered_map<std::uint64_t, std::size_t> resumed_values_;

    // Of the last wave.
    std::size_t titled_ = 0;  ///< The emissions, or removals, that its title counts.
    bool is_removal_ = false;
    bool is_closed_ = false;  ///< To further emissions.
    bool is_alarm_ = false;
};

}  // namespace lw::cli
