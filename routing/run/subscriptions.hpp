#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "world/components.hpp"

namespace lw::detail {

class Subscriptions;

/// The engine's side of a subscription. Its rows in the world say whether it is in force, so a
/// rollback can end it or bring it back; once the engine has ended it, it is over for good.
class Subscriber {
public:
    /// Where a subscription to the component is listed. Its kind is `unused` if nowhere.
    struct List {
        Subscription::Kind kind = Subscription::Kind::unused;
        std::uint32_t owner = 0;

        friend auto operator<=>(const List&, const List&) = default;
    };

    std::function<void(OutputIndex, Value)> hear;
    std::function<List(ComponentIndex)> find_list;

    [[nodiscard]] bool is_connected() const;
    void end();

private:
    friend class Subscriptions;

    Subscriptions* all_ = nullptr;  ///< Null once it has ended, or the scene has.
    std::uint32_t number_ = 0;
    std::uint32_t row_ = 0;
    std::uint64_t serial_ = 0;
};

/// Engine code that listens to outputs, and whatever else follows a name from outside the scripts.
class Subscriptions {
public:
    using List = Subscriber::List;

    explicit Subscriptions(Components& components)
        : world_(components.world()), components_(components) {}
    Subscriptions(const Subscriptions&) = delete;
    Subscriptions& operator=(const Subscriptions&) = delete;
    ~Subscriptions();

    /// False if there is nothing to subscribe to. With a handle that follows a name, it is made
    /// again for each later component of that name.
    bool add(const std::shared_ptr<Subscriber>& subscriber, Component source,
             std::uint64_t listener);
    /// The port's first payload is the ID of whichever component the handle means.
    void follow_with_port(OutputIndex port, Component handle);
    void stop_following(OutputIndex port);

    /// For each new component, once its whole level has been made. Adds the ports that follow it.
    void note_arrival(ComponentIndex newcomer, std::vector<OutputIndex>& ports);
    /// Once what it has emitted has arrived.
    void forget(ComponentIndex component);
    void forget_output(OutputIndex output);

    [[nodiscard]] bool is_heard(OutputIndex output) const {
        return world_.output_details[output].subscriptions != 0 ||
               (components_.row(components_.owner(output)).event_subscriptions != 0 &&
                !world_.outputs[output].is_state());
    }
    /// Only those up to that `order` hear it, since who listens is decided when a wave begins.
    void notify(OutputIndex output, Value payload, std::uint64_t last_listener);

    // The order of the listeners, for saves.

    /// Their IDs. It is empty unless there are two or more, since one has no order.
    [[nodiscard]] std::vector<std::uint64_t> listeners(List list) const;
    void put_in_order(List list, std::span<const std::uint64_t> listeners);

    // For a rollback.

    [[nodiscard]] std::uint64_t ended_count() const { return ended_; }
    /// For when the world has been replaced. From now on a listener that subscribes again gets the
    /// place that it had.
    void begin_rollback();
    /// `ended_count` is as it was at the snapshot.
    void drop_ended(std::uint64_t ended_count);
    /// Those of a component that is to be taken out of the world and put in again.
    [[nodiscard]] std::vector<std::pair<Subscription, Symbol>> take_along(
        ComponentIndex component) const;
    void put_back(ComponentIndex component, std::span<const std::pair<Subscription, Symbol>> taken);

private:
    friend class Subscriber;

    [[nodiscard]] std::uint32_t first_of(List list) const;
    std::uint32_t& edit_first_of(List list);
    /// Null if the engine has ended it.
    [[nodiscard]] const std::shared_ptr<Subscriber>* subscriber_of(const Subscription& row) const;
    Symbol follow_symbol(std::uint64_t key, bool may_add);
    std::uint32_t add_row(List list, const Subscription& contents);
    /// The row after which a listener belongs, or 0.
    std::uint32_t take_place(List list, std::uint64_t listener);
    bool renew(std::uint32_t follower, ComponentIndex component);
    void remove_row(std::uint32_t row);
    void notify_list(std::uint32_t first, OutputIndex output, Value payload,
                     std::uint64_t last_listener);

    World& world_;
    Components& components_;
    std::vector<std::shared_ptr<Subscriber>> subscribers_;
    std::vector<std::uint32_t> free_numbers_;
    std::uint64_t ended_ = 0;
    bool has_followers_ = false;
    bool has_moved_any_ = false;  ///< Snapshots may then have a subscription in different rows.
    std::vector<std::pair<std::uint32_t, std::uint64_t>> hearing_;  ///< Numbers and serials.

    bool is_keeping_places_ = false;
    std::map<List, std::multimap<std::uint64_t, std::uint32_t>> places_;
};

}  // namespace lw::detail
