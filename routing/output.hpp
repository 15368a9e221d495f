#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <levelwire/emission.hpp>

#include "fast_path/fan.hpp"

namespace lw::detail {

struct Endpoint;
class Output;

constexpr std::size_t cache_line = 64;

/// Tells apart what was loaded, or spawned, by different calls. 0 is none.
using LevelId = std::uint64_t;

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
    /// False if none is left. The first event that a component emits in a wave comes with all its
    /// `events` of that wave, and the others come with none.
    virtual bool notify(const Output& output, Tagged payload, std::span<const Emission> events) = 0;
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
    Value heard = {};               ///< `Output::heard`, while a state's emissions are queued.
    std::size_t queued = 0;         ///< How many of a state's emissions are in the queue.
    std::uint64_t latest_turn = 0;  ///< The number of the last turn that it has queued.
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

    /// The payload of a state's last wave. `state` is ahead of it while emissions are queued.
    [[nodiscard]] Tagged heard() const {
        return has_details_ && details_->queued != 0 ? details_->heard.tagged() : state();
    }
    /// `former` is the payload that a state had before this emission.
    LEVELWIRE_INLINE void note_queued(std::uint64_t turn, Tagged former) {
        if (is_state && details().queued++ == 0) details_->heard.assign(former);
        if (has_details_) details_->latest_turn = turn;
    }
    /// The turn of an emission that was queued has come.
    LEVELWIRE_INLINE void note_dequeued(Tagged owned) {
        if (!has_details_ || details_->queued == 0) return;
        details().heard.assign(--details_->queued != 0 ? owned : Tagged());
    }

    /// Sets a state, and tells nobody.
    LEVELWIRE_INLINE void put_back(const Value& payload) {
        if (express_kind != payload.tagged().kind()) express_kind = Tagged::Kind::blank;
        last = payload;
    }

    void expect_subscribers() {
        has_subscribers = true;
        express_kind = Tagged::Kind::blank;
    }
    void notify_subscribers(Tagged payload, std::span<const Emission> events);

    void close_fast_path() {
        has_fast_path = false;
        express_kind = Tagged::Kind::blank;
    }

    /// Made on first use, since most outputs of a level are never wired.
    OutputDetails& details() { return has_details_ ? *details_ : make_details(); }
    [[nodiscard]] bool has_details() const { return has_details_; }
    [[nodiscard]] Endpoint& owner() const { return has_details_ ? *details_->owner : *owner_; }
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] bool is_undeclared() const {
        return has_details_ && !details_->undeclared_name.empty();
    }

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

}  // namespace lw::detail
