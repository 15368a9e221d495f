// The storms in hand-written C++. The engine calls the handlers directly, or through Signals2.

#include <algorithm>
#include <charconv>
#include <memory>

#include "implementations.hpp"
#include "peers/signal.hpp"
#include "sink.hpp"

namespace lw::bench {
namespace {

/// The compiler may inline the handler into the engine's loop: this is the limit.
struct Direct {
    template <class... Arguments>
    static auto connect(auto handler) {
        return handler;
    }
};

/// As fast as Signals2 gets: no mutex, and one signal for a kind of event, with one slot.
struct Signals2 {
    template <class... Arguments>
    static auto connect(const auto& handler) {
        const auto signal = std::make_shared<Signal<Arguments...>>();
        signal->connect(handler);
        return [signal](Arguments... arguments) { (*signal)(arguments...); };
    }
};

template <class Link, class Event>
Pass pass(const std::vector<Event>& events, const auto& handler) {
    return [&events, call = Link::template connect<const Event&>(handler)]() mutable {
        for (const Event& event : events) call(event);
    };
}

template <class Link>
Pass wire(const Doors& storm) {
    std::vector<std::uint8_t> buttons(std::size_t{2} * storm.doors);
    return pass<Link>(storm.events, [down = std::move(buttons)](Doors::Event event) mutable {
        // `&&` would be a branch, and mispredicted half of the time.
        const std::uint8_t now = event.down ? 1 : 0;
        down[event.button] = now;
        sink_truth(event.button / 2, (now & down[event.button ^ 1]) != 0);
    });
}

struct Fighter {
    double boost = 0;
    double armor = 0;
    double product = 0;
    bool has_product = false;

    void handle(const Damage::Event& event) {
        if (event.channel == Damage::hit) {
            product = (event.amount + boost) * 1.5;
            has_product = true;
        } else if (event.channel == Damage::boost) {
            boost = event.amount;
            has_product = false;
        } else {
            armor = event.amount;
        }
        if (has_product) sink_number(event.player, product - armor);
    }
};

template <class Link>
Pass wire(const Damage& storm) {
    return pass<Link>(storm.events, [players = std::vector<Fighter>(storm.players)](
                                        const Damage::Event& event) mutable {
        players[event.player].handle(event);
    });
}

template <class Link>
Pass wire(const Fanout& storm) {
    return pass<Link>(storm.events, [&storm, last = 0.0](double angle) mutable {
        const double before = std::exchange(last, angle);
        const double* thresholds = storm.thresholds.data();
        const auto lamps = static_cast<std::uint32_t>(storm.thresholds.size());
        const double low = std::min(angle, before);
        const double high = std::max(angle, before);
#pragma GCC unroll 4
        for (std::uint32_t lamp = 0; lamp < lamps; ++lamp) {
            const double threshold = thresholds[lamp];
            if (threshold < high && threshold >= low) [[unlikely]] {
                sink_truth(lamp, angle > threshold);
            }
        }
    });
}

template <class Link>
Pass wire(const Chain& storm) {
    const auto wiring = Link::template connect<std::uint32_t, double>(
        [last = storm.relays](std::uint32_t relay, double number) {
            if (relay < last) return relay_in(relay + 1, number);
            sink_number(0, number);
        });
    return [&storm, wiring] { relay_queue.play(storm.events, wiring); };
}

/// Keeps its text, and rewrites only the part that changes.
class ScoreLine {
public:
    ScoreLine() { rename(Text::names[0]); }

    std::string_view after(const Text::Event& event) {
        if (event.name.empty()) {
            score_ = event.score;
        } else {
            rename(event.name);
        }
        return {text_.data(), std::to_chars(&text_[prefix_], &text_.back(), score_).ptr};
    }

private:
    void rename(std::string_view name) {
        prefix_ = name.copy(text_.data(), name.size());
        prefix_ += std::string_view(" has ").copy(&text_[prefix_], 5);
    }

    std::array<char, 36> text_{};
    std::int32_t score_ = 0;
    std::size_t prefix_ = 0;
};

template <class Link>
Pass wire(const Text& storm) {
    return pass<Link>(storm.events, [lines = std::vector<ScoreLine>(storm.players)](
                                        const Text::Event& event) mutable {
        sink(event.player, lines[event.player].after(event));
    });
}

}  // namespace

Pass wire_cpp(const Storm& storm) {
    return std::visit([](const auto& which) { return wire<Direct>(which); }, storm);
}

Pass wire_signals2(const Storm& storm) {
    return std::visit([](const auto& which) { return wire<Signals2>(which); }, storm);
}

Pass wire_each_signals2(const Doors& storm) {
    struct Wiring {
        std::vector<Signal<bool>> signals;
        std::vector<std::uint8_t> down;
    };
    const std::uint32_t buttons = 2 * storm.doors;
    const auto wiring = std::make_shared<Wiring>(
        Wiring{std::vector<Signal<bool>>(buttons), std::vector<std::uint8_t>(buttons)});
    for (std::uint32_t button = 0; button < buttons; ++button) {
        wiring->signals[button].connect([down = wiring->down.data(), button](bool is_down) {
            const std::uint8_t now = down[button] = is_down ? 1 : 0;
            sink_truth(button / 2, (now & down[button ^ 1]) != 0);
        });
    }
    return pass<Direct>(
        storm.events, [wiring](Doors::Event event) { wiring->signals[event.button](event.down); });
}

Pass wire_sorted_fanout(const Fanout& storm) {
    // The lamps are in the order of their thresholds, and those below `lit` are on.
    return pass<Direct>(storm.events, [&sorted = storm.thresholds, lit = 0U](double angle) mutable {
        const std::uint32_t before = lit;
        while (lit < sorted.size() && angle > sorted[lit]) sink_truth(lit++, true);
        while (lit > 0 && angle <= sorted[lit - 1]) --lit;
        for (std::uint32_t lamp = lit; lamp < before; ++lamp) sink_truth(lamp, false);
    });
}

}  // namespace lw::bench
