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
    void add_to_title(const std::string& emission);

    const StandIns& stand_ins_;
    std::size_t events_ = 0;
    std::uint64_t last_wave_ = 0;
    std::unordered_map<std::uint64_t, std::size_t> wave_of_;

    // Of the last wave.
    std::size_t emissions_ = 0;
    bool is_closed_ = false;  ///< To further emissions.
    bool is_alarm_ = false;
};

}  // namespace lw::cli
