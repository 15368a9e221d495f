#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "run/tracer.hpp"
#include "wording.hpp"

namespace lw::detail {

/// A node's value at some moment, with those of its operands.
struct Evaluation {
    std::string label;
    std::string value;
    std::vector<std::shared_ptr<const Evaluation>> operands;
};

/// An event, in words, with its causes. It outlasts the scripts and components that it tells of.
struct Happening {
    Trace::Kind kind;
    std::uint64_t id;
    Nanoseconds time;
    std::string words;
    std::string place;
    std::shared_ptr<const Evaluation> evaluation = {};  ///< Of the payload, if a script made it.
    std::shared_ptr<const Happening> cause = {};
    std::size_t depth = 0;
    bool skips_causes = false;  ///< Some between it and `cause` are forgotten.
    /// For an alarm: the last input that came while it was pending, and may have a part in it.
    std::string meanwhile = {};
    /// For a component's drop, the input that the payload came to. It is "" for one of its own.
    std::string channel = {};
    std::string payload = {};  ///< As it is spelt in `words`.

    [[nodiscard]] bool is_false() const { return payload == R"("")"; }
};

/// Its words, with its time and place.
std::string dated(const Happening& happening);

/// Remembers the last that happened at each channel and node, and why.
class History final : public Observer {
public:
    using Link = std::shared_ptr<const Happening>;

    explicit History(const Components& components) : components_(components) {}

    [[nodiscard]] bool wants_traces() const override { return true; }
    void traced(const Event& event) override;
    /// What has passed its channels.
    void forget(Component component);

    void forget_channels() {
        at_channels_.clear();
        stops_.clear();
        drops_.clear();
    }

    /// Null if nothing has passed.
    [[nodiscard]] Link last_at(Component component, Direction direction,
                               const std::string& channel) const;
    /// Those that something has passed.
    [[nodiscard]] std::vector<std::string> channels_of(Component component,
                                                       Direction direction) const;
    /// The last few different payloads that it has dropped and not taken since, oldest first.
    [[nodiscard]] std::span<const Link> drops_by(Component component) const;
    [[nodiscard]] bool has_drops() const { return !drops_.empty(); }
    [[nodiscard]] bool has_delivered(NodeRef pipe) const { return delivering_.contains(pipe.cell); }
    /// The payload that the node last dropped or held. Null if it has passed one on since.
    [[nodiscard]] Link last_stop_at(NodeRef node) const;
    /// The pipes to that input which have no valid target, in the order written.
    [[nodiscard]] std::span<const CellIndex> loose_pipes(const Scripts& scripts,
                                                         const std::string& channel) const;
    /// Its present value. Null for a constant that shows it anyway.
    [[nodiscard]] std::shared_ptr<const Evaluation> evaluation_of(NodeRef node) const;

private:
    /// Causes are found among this many of the latest events, and among all that hold a payload.
    static constexpr std::size_t recent_count = std::size_t{1} << 16;

    /// A component's pending alarm. Ticks in a row keep the hold that led to the first of them.
    struct Wait {
        Link hold;
        std::uint64_t id = 0;  ///< Of the latest hold.
        bool is_for_tick = false;
        std::uint64_t last_tick = 0;  ///< The event of the last alarm, if that was a tick.
        Link last_input = {};
    };

    void see_wait(const Event& event);
    void see_alarm(const Event& event);
    void see_value(const Event& event);
    void see_link(const Event& event);
    void see_drop(const Event& event);
    void forget_drop(Component component, const Happening& again);
    Link add(const Event& event);
    [[nodiscard]] Happening happening_of(const Event& event, Link cause) const;
    Link remember(Happening happening);
    Link take_cause(std::uint64_t id);
    [[nodiscard]] std::string label_of(NodeRef node) const;
    [[nodiscard]] std::string words_for(const Event& event) const;
    [[nodiscard]] std::shared_ptr<const Evaluation> read(NodeRef node) const;

    const Components& components_;
    mutable WordCache<std::string> expressions_;
    std::vector<std::pair<std::uint64_t, Link>> recent_{recent_count};
    std::unordered_map<std::uint64_t, Link> holding_;
    std::map<Component, Wait> waits_;
    std::map<std::tuple<Component, Direction, std::string>, Link> at_channels_;
    /// By input, until the wiring changes.
    mutable std::optional<std::map<std::string, std::vector<CellIndex>>> loose_pipes_;
    std::unordered_map<CellIndex, Link> stops_;
    std::unordered_set<CellIndex> delivering_;  ///< The pipes that ever have.
    std::map<Component, std::vector<Link>> drops_;
    std::unordered_map<CellIndex, std::shared_ptr<const Evaluation>> evaluations_;
};

}  // namespace lw::detail
