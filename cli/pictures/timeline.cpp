#include "timeline.hpp"

#include <sstream>

#include <levelwire/spelling.hpp>

#include "trace_tree.hpp"

namespace lw::cli {
namespace {

/// More would make a page that is slow to open.
constexpr std::size_t most_events = 200'000;
constexpr std::size_t most_in_title = 3;
/// Payloads are kept whole until they take this much in all. Later ones are shortened.
constexpr std::size_t most_value_bytes = 16'000'000;
constexpr std::size_t shortened_value = 200;
constexpr std::size_t most_messages_a_step = 100;

const char* name_of(Trace::Kind kind) {
    switch (kind) {
        case Trace::Kind::value: return "value";
        case Trace::Kind::delivery: return "delivery";
        case Trace::Kind::drop: return "drop";
        case Trace::Kind::hold: return "hold";
        case Trace::Kind::catch_up: return "catch-up";
        default: return "cause";
    }
}

}  // namespace

Timeline::Timeline(const StandIns& stand_ins) : stand_ins_(stand_ins) {
    steps.push_back({{"title", "start-up"}, {"first", 0}});
}

void Timeline::begin_step(const Place& place, bool is_question) {
    is_cut_short = is_cut_short || ++events_ > most_events;
    if (is_cut_short) return;
    first_wave_of_step_ = waves.size();
    steps.push_back({{"title", printable(place.marked)},
                     {"place", printable(file_and_line(place))},
                     {"isQuestion", is_question},
                     {"first", waves.size()}});
}

void Timeline::note(const Diagnostic& diagnostic) {
    if (is_cut_short) return;
    const bool is_error = diagnostic.severity == Diagnostic::Severity::error;
    if (is_error) steps.back()["hasFailed"] = true;
    add_message((is_error ? "error: " : "warning: ") + diagnostic.message);
}

void Timeline::note_printed(std::string_view lines) {
    std::istringstream text{std::string(lines)};
    for (std::string line; !is_cut_short && std::getline(text, line);) add_message(line);
}

void Timeline::add_message(std::string_view text) {
    nlohmann::json& messages = steps.back()["messages"];
    if (messages.size() <= most_messages_a_step)
        messages.push_back(messages.size() < most_messages_a_step ? printable(text) : "…");
}

std::size_t Timeline::number_of(const std::string& payload) {
    std::string spelt = printable(stand_ins_.spell(payload));
    if (value_bytes_ > most_value_bytes && !value_numbers_.contains(spelt))
        spelt = cut_to(shortened_value, spelt, "…");
    const auto [known, is_new] = value_numbers_.try_emplace(spelt, values.size());
    if (is_new) {
        value_bytes_ += spelt.size();
        values.push_back(std::move(spelt));
    }
    return known->second;
}

void Timeline::note(const Trace& trace, Wiring& wiring, std::vector<nlohmann::json> changes) {
    using Kind = Trace::Kind;
    if (is_cut_short) return;
    for (nlohmann::json& change : changes) changes_.push_back(std::move(change));
    if (trace.kind == Kind::settled) {
        if (first_change_) {
            const std::string words =
                first_change_->node ? "a script is unloaded" : called(*first_change_) + " is made";
            begin_wave(*first_change_, printable(words));
        }
        attach_changes();
        resumed_values_.clear();
        last_wave_ = 0;
        return;
    }
    note_change(trace, wiring);
    const bool is_wiring = trace.kind == Kind::component || trace.kind == Kind::node ||
                           trace.kind == Kind::link || (trace.kind == Kind::removal && trace.node);
    if (!is_wiring) {
        is_cut_short = ++events_ > most_events;
        if (!is_cut_short) add_event(trace, wiring);
    }
    if (trace.wave == last_wave_) attach_changes();
}

void Timeline::note_change(const Trace& trace, Wiring& wiring) {
    using Kind = Trace::Kind;
    if (trace.kind == Kind::restore) changes_.push_back({{"clearsPorts", true}});
    if (trace.kind == Kind::link) {
        const auto value = resumed_values_.extract(trace.node->id);
        if (const auto port = wiring.port_of(trace); port && value)
            changes_.push_back({{"port", *port}, {"value", value.mapped()}});
    }
    if (trace.kind != Kind::component && trace.kind != Kind::node && trace.kind != Kind::removal)
        return;

    const bool comes = trace.kind != Kind::removal;
    if (trace.node) {
        changes_.push_back({{"node", wiring.node_of(trace)}, {"isThere", comes}});
        if (trace.payload) {
            changes_.back()["value"] = resumed_values_[trace.node->id] = number_of(*trace.payload);
        }
    } else if (const std::size_t box = wiring.box_of(trace.component); box != Wiring::none) {
        changes_.push_back({{"box", box}, {"isThere", (living_[box] += comes ? 1 : -1) > 0}});
    }
    if (trace.cause == 0 && trace.kind != Kind::node && !first_change_) first_change_ = trace;
}

void Timeline::attach_changes() {
    if (waves.empty()) return;
    for (nlohmann::json& change : changes_) waves.back()["changes"].push_back(std::move(change));
    changes_.clear();
    first_change_.reset();
}

void Timeline::add_event(const Trace& trace, Wiring& wiring) {
    using Kind = Trace::Kind;
    const auto cause = event_of_.find(trace.cause);
    const bool follows_last = cause != event_of_.end() && cause->second.first + 1 == waves.size() &&
                              waves.size() > first_wave_of_step_;
    // A big level has hundreds of catch-ups, which would all come before the first event.
    const bool is_of_start_up = follows_last && waves.back()["start"] == true &&
                                (trace.kind > Kind::alarm || trace.kind == Kind::catch_up);
    const std::string words = printable(words_for(trace, stand_ins_));
    // A `send` or an alarm runs no operators, so its wave's number is also that of the next.
    // Outputs that emit together all do so before the first delivery.
    const bool is_queued = trace.kind == Kind::emission ? is_closed_ : trace.kind <= Kind::alarm;
    if (waves.empty() || (!is_of_start_up && (trace.wave != last_wave_ || is_queued)))
        begin_wave(trace, words);
    if (trace.kind == Kind::emission ? !is_alarm_ : trace.kind == Kind::removal && is_removal_)
        add_to_title(words);
    is_closed_ = is_closed_ || trace.kind == Kind::delivery;
    last_wave_ = trace.wave;
    event_of_[trace.id] = {waves.size() - 1, waves.back()["events"].size()};

    nlohmann::json event{{"kind", name_of(trace.kind)}};
    if (!words.empty() && !(is_of_start_up && !trace.payload)) event["words"] = words;
    if (trace.node) event["node"] = wiring.node_of(trace);
    if (const auto port = wiring.port_of(trace)) event["port"] = *port;
    if (const std::size_t box = wiring.box_of(trace.component); box != Wiring::none)
        event["box"] = box;
    if (trace.payload) event["value"] = number_of(*trace.payload);
    waves.back()["events"].push_back(std::move(event));
}

void Timeline::begin_wave(const Trace& trace, const std::string& title) {
    using Kind = Trace::Kind;
    is_removal_ = trace.kind == Kind::removal;
    is_closed_ = is_removal_ || trace.kind <= Kind::start_up;
    is_alarm_ = trace.kind == Kind::alarm;
    titled_ = 0;
    const auto cause = event_of_.find(trace.cause);
    waves.push_back(
        {{"title", title},
         {"seconds", trace.seconds},
         {"start", trace.kind == Kind::start_up},
         {"cause", cause != event_of_.end() ? nlohmann::json(cause->second) : nlohmann::json()},
         {"events", nlohmann::json::array()}});
}

void Timeline::add_to_title(const std::string& words) {
    auto& title = waves.back()["title"].get_ref<std::string&>();
    if (++titled_ == 1) {
        title = words;
    } else if (titled_ <= most_in_title + 1) {
        title += titled_ <= most_in_title ? ", " + words : ", …";
    }
}

}  // namespace lw::cli
