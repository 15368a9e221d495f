#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <levelwire/component.hpp>

#include "fast_path/fan.hpp"
#include "report.hpp"

namespace lw::detail {

class Directory;
struct Endpoint;
class Output;

constexpr std::size_t cache_line = 64;

/// Tells apart what was loaded, or spawned, by different calls. 0 is none.
using LevelId = std::uint64_t;

enum class Direction { input, output };

struct InputChannel {
    Receiver receiver;
    std::string name;
    std::string payload_type;
    std::string description;
    mutable std::uint32_t number = 0;  ///< The courier's for it, once a pipe has been bound to it.
};

struct OutputChannel {
    std::size_t index;
    std::string name;
    std::string payload_type;
    std::string description;
    bool is_state;
    std::optional<std::string> first_payload;

    // An emission waits for each load on the way to its output, so the channel has a short cut.
    const Directory* directory = nullptr;
    std::size_t page_count = 0;
    /// For each page of components, their outputs of this name; dead ones if it is another type's.
    std::vector<Output*> pages = {};
};

/// The channels that all components of a type have.
struct ChannelSet {
    std::string type_name;
    std::deque<InputChannel> inputs;
    std::deque<OutputChannel> outputs;
    std::optional<InputChannel> any_input;
    std::optional<InputChannel> added_input;  ///< Serves those that a component adds for itself.
    std::optional<InputChannel> alarm;
    bool has_any_output = false;

    [[nodiscard]] const InputChannel* declared_input(std::string_view name) const;
    [[nodiscard]] std::optional<std::size_t> declared_output(std::string_view name) const;
};

/// Why something is happening.
struct Cause {
    Output* output = nullptr;    ///< The emission that led to it in the same outside call.
    NodeRef pipe = {};           ///< The pipe that is delivering.
    LevelId starting_level = 0;  ///< The level whose start-up led to it.
};

/// What `RunawayGuard` has seen of an output during one outside call.
struct Trail {
    std::uint64_t call = 0;
    std::size_t emissions = 0;
    Output* caused_by = nullptr;
    NodeRef pipe = {};
    bool is_blocked = false;
};

/// Engine code that listens to outputs.
class Subscribers {
public:
    virtual ~Subscribers() = default;
    /// False if none is left.
    virtual bool notify(const Output& output, Tagged payload) = 0;
};

/// What an output that has one listener, or none, rarely needs.
struct OutputDetails {
    Endpoint* owner;
    std::vector<NodeRef> named_listeners = {};     ///< In order; empty until there are two.
    std::vector<NodeRef> computed_listeners = {};  ///< Inboxes, in no order.
    std::unique_ptr<Fan> fan = {};
    Trail trail = {};
    std::unique_ptr<Subscribers> subscribers = {};
    std::string_view undeclared_name = {};
    bool has_refused_size = false;
};

/// One output of one component. Storms are bound by the cache, so it is exactly one line of it.
class alignas(cache_line) Output {
public:
    static constexpr std::uint32_t gone = UINT32_MAX;

    Output() = default;
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output() { reset(nullptr); }

    /// Makes it as new.
    void reset(Endpoint* owner);

    /// Whether there is something to emit. A state takes the payload if so.
    LEVELWIRE_INLINE bool takes_as_news(Tagged owned, bool is_observed) {
        express_kind = Tagged::Kind::blank;
        if (is_state && last.equals(owned) && !must_resend) return false;
        must_resend = false;
        if (is_state) last.assign(owned);
        if (has_fast_path && !has_subscribers && !is_observed && !owned.is_text())
            express_kind = owned.kind();
        return true;
    }

    /// Blank for an event, and for a state that has no payload yet.
    [[nodiscard]] Tagged state() const { return is_state ? last.tagged() : Tagged(); }

    void expect_subscribers() {
        has_subscribers = true;
        express_kind = Tagged::Kind::blank;
    }
    void notify_subscribers(Tagged payload);

    void close_fast_path() {
        has_fast_path = false;
        express_kind = Tagged::Kind::blank;
    }

    /// Made on first use, since most outputs of a level are never wired.
    OutputDetails& details() { return has_details_ ? *details_ : make_details(); }
    [[nodiscard]] bool has_details() const { return has_details_; }
    [[nodiscard]] Endpoint& owner() const { return has_details_ ? *details_->owner : *owner_; }
    [[nodiscard]] std::string_view name() const;

    [[nodiscard]] std::span<const NodeRef> named_listeners() const {
        if (has_details_ && !details_->named_listeners.empty()) return details_->named_listeners;
        return {&run.start, run.start ? 1U : 0U};
    }
    [[nodiscard]] std::span<const NodeRef> computed_listeners() const {
        return has_details_ ? details_->computed_listeners : std::span<const NodeRef>();
    }
    /// `position` is in `named_listeners()`.
    void add_named_listener(NodeRef source, std::size_t position);
    /// `leaving` is a part of `named_listeners()`.
    void remove_named_listeners(std::span<const NodeRef> leaving);

    /// It starts at the first named listener, and has no code until the first wave.
    Run run;
    /// Where the list's last pipe delivered when it was written, to be fetched ahead.
    const Endpoint* likely_target = nullptr;
    Value last;                       ///< A state's payload. That of an event means nothing.
    std::uint32_t generation = gone;  ///< Its owner's, so that emitting need not visit that.
    /// A payload of this kind may skip all checks: the list is ready, and a state holds that kind.
    Tagged::Kind express_kind = Tagged::Kind::blank;
    bool is_state = false;
    /// Waves to play by the general path before a list is written.
    std::uint8_t patience = 0;
    /// The list is ready, and no computed source listens.
    bool has_fast_path : 1 = false;
    bool has_subscribers : 1 = false;
    bool must_resend : 1 = false;  ///< The state's last emission was dropped.
    bool catch_up_is_waiting : 1 = false;
    bool is_too_wide_for_list : 1 = false;

private:
    OutputDetails& make_details();

    bool has_details_ : 1 = false;
    union {
        Endpoint* owner_ = nullptr;
        OutputDetails* details_;
    };
};

static_assert(sizeof(Output) == cache_line);

/// What few components have.
struct EndpointExtras {
    std::map<std::string, Output, std::less<>> undeclared_outputs;
    std::set<std::string, std::less<>> added_inputs;
    std::unique_ptr<Subscribers> event_subscribers;
};

/// What the fast path does not need of an endpoint.
struct EndpointDetails {
    ChannelSet* channels = nullptr;
    Output* first_output = nullptr;
    std::string name = {};
    std::unique_ptr<EndpointExtras> extras = {};
    std::uint64_t alarm = 0;          ///< Which entry of the clock is its alarm.
    std::uint64_t birth = 0;          ///< Higher for younger components.
    LevelId level = 0;                ///< That it came with.
    Endpoint* instance = nullptr;     ///< That it is a part of.
    bool is_named_at_home = false;    ///< By a script of its level.
    bool is_named_from_afar = false;  ///< By another.
    bool is_being_built = false;
    bool has_object = false;
    bool is_announced = false;  ///< Subscribers have heard of it.
    bool is_being_destroyed = false;
    bool is_alive = false;
};

/// As much of a component as routing needs. It never moves, but may be used again for another.
struct alignas(32) Endpoint : Recipient {
    EndpointDetails* details = nullptr;

    [[nodiscard]] ChannelSet& channels() const { return *details->channels; }

    /// Components lie in pages of one type, where the outputs of one name are side by side.
    static constexpr std::size_t page_size = 64;
    [[nodiscard]] Output& output(std::size_t index) const {
        return details->first_output[index * page_size];
    }

    void reset_outputs(TextPool& texts);
    EndpointExtras& extras();
    Output& add_output(std::string_view channel, bool is_state);
    [[nodiscard]] Output* existing_output(std::string_view channel) const;
    /// Adds it, if the type has every event.
    Output* find_output(std::string_view channel);
    [[nodiscard]] const InputChannel* find_input(std::string_view channel) const;

    /// For messages.
    [[nodiscard]] std::string spelling() const;

    void for_each_output(auto visit) {
        for (std::size_t i = 0; i < channels().outputs.size(); ++i) visit(output(i));
        if (details->extras == nullptr) return;
        for (auto& entry : details->extras->undeclared_outputs) visit(entry.second);
    }
};

/// One input of one component.
struct Binding {
    Endpoint* endpoint;
    const InputChannel* input;
    Tagged channel;  ///< Blank for an alarm. Its text is borrowed.
};

void report_unknown_channel(const Endpoint& endpoint, Direction direction, std::string_view channel,
                            Code code, Where where, Report& report);

/// Finds components, which routing itself knows nothing about.
class Directory {
public:
    /// Null if the component is gone.
    [[nodiscard]] virtual Endpoint* find_id(std::uint64_t id, std::uint32_t likely_slot) const = 0;
    [[nodiscard]] virtual Endpoint* find_name(std::string_view name) const = 0;
    /// A hint that the name is about to be looked up.
    virtual void expect_search(std::string_view name) const = 0;
    /// What a user who wrote `name` may have meant, or "".
    [[nodiscard]] virtual std::string similar_name(std::string_view name) const = 0;

protected:
    ~Directory() = default;
};

void report_unknown_name(const Directory& directory, std::string_view name, Code code, Where where,
                         Report& report);

}  // namespace lw::detail
