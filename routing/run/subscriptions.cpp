#include "subscriptions.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <utility>

namespace lw::detail {

bool Subscriber::is_connected() const {
    return all_ != nullptr && all_->world_.subscriptions.or_none(row_).serial == serial_;
}

void Subscriber::end() {
    if (all_ == nullptr) return;
    if (is_connected() && !all_->is_keeping_places_) all_->remove_row(row_);
    Subscriptions& all = *std::exchange(all_, nullptr);
    ++all.ended_;
    all.free_numbers_.push_back(number_);
    all.subscribers_[number_].reset();
}

Subscriptions::~Subscriptions() {
    for (const auto& subscriber : subscribers_) {
        if (subscriber != nullptr) subscriber->all_ = nullptr;
    }
    // A callback may own another connection, which has to find itself ended.
    for (const auto& subscriber : subscribers_) {
        if (subscriber != nullptr) subscriber->hear = {};
    }
}

bool Subscriptions::add(const std::shared_ptr<Subscriber>& subscriber, Component source,
                        std::uint64_t listener) {
    const ComponentIndex component = components_.find(source);
    const bool follows = SlotHandle(source).follows_name();
    const List list = component != 0 ? subscriber->find_list(component) : List();
    if (list.kind == Subscription::Kind::unused && (component != 0 || !follows)) return false;

    if (free_numbers_.empty()) {
        free_numbers_.reserve(std::bit_ceil(subscribers_.size() + 1));
        subscribers_.emplace_back();
        free_numbers_.push_back(static_cast<std::uint32_t>(subscribers_.size() - 1));
    }
    const Subscription contents{.neighbours = {},
                                .listener = listener,
                                .serial = world_.unique(),
                                .callback = free_numbers_.back()};
    subscriber->row_ =
        add_row(follows ? List{Subscription::Kind::name,
                               follow_symbol(Components::key_of(SlotHandle(source)), true)}
                        : list,
                contents);
    subscriber->all_ = this;
    subscriber->number_ = contents.callback;
    subscriber->serial_ = contents.serial;
    subscribers_[contents.callback] = subscriber;
    free_numbers_.pop_back();
    if (follows && component != 0) renew(subscriber->row_, component);
    return true;
}

void Subscriptions::follow_with_port(OutputIndex port, Component handle) {
    stop_following(port);
    const std::uint32_t row = add_row(
        {Subscription::Kind::name, follow_symbol(Components::key_of(SlotHandle(handle)), true)},
        {.neighbours = {}, .callback = port});
    world_.output_details.edit(port).follower = row;
}

void Subscriptions::stop_following(OutputIndex port) {
    if (world_.output_details[port].follower != 0)
        remove_row(std::exchange(world_.output_details.edit(port).follower, 0));
}

/// A handle holds only a hash of its name, so followers are listed under the bytes of that.
Symbol Subscriptions::follow_symbol(std::uint64_t key, bool may_add) {
    const auto bytes = std::bit_cast<std::array<char, sizeof(key)>>(key);
    const std::string_view text(bytes.data(), bytes.size());
    has_followers_ |= may_add;
    return may_add ? components_.texts().intern(text) : components_.texts().find(text);
}

void Subscriptions::note_arrival(ComponentIndex newcomer, std::vector<OutputIndex>& ports) {
    if (!has_followers_) return;
    for (const Symbol key : {components_.row(newcomer).name, components_.row(newcomer).id_symbol}) {
        const Symbol listed = key != 0 ? follow_symbol(components_.follow_key(key), false) : 0;
        SubscriptionList::for_each(world_.subscriptions,
                                   first_of({Subscription::Kind::name, listed}),
                                   [&](std::uint32_t row) {
                                       if (world_.subscriptions[row].serial != 0)
                                           return void(renew(row, newcomer));
                                       ports.push_back(world_.subscriptions[row].callback);
                                   });
    }
}

bool Subscriptions::renew(std::uint32_t follower, ComponentIndex component) {
    const auto* subscriber = subscriber_of(world_.subscriptions[follower]);
    const List list = subscriber != nullptr ? (*subscriber)->find_list(component) : List();
    if (list.kind == Subscription::Kind::unused) return false;
    Subscription contents = world_.subscriptions[follower];
    // It has subscribed while the component was being made.
    const Subscription& latest = world_.subscriptions[contents.next_made];
    if (List{latest.kind, latest.owner} == list) return true;
    contents.made_by = follower;
    const std::uint32_t row = add_row(list, contents);
    world_.subscriptions.edit(follower).next_made = row;
    return true;
}

std::uint32_t Subscriptions::first_of(List list) const {
    if (list.kind == Subscription::Kind::output)
        return world_.output_details[list.owner].subscriptions;
    return list.kind == Subscription::Kind::events ? components_.row(list.owner).event_subscriptions
                                                   : world_.names.or_none(list.owner).followers;
}

std::uint32_t& Subscriptions::edit_first_of(List list) {
    if (list.kind == Subscription::Kind::output)
        return world_.output_details.edit(list.owner).subscriptions;
    return list.kind == Subscription::Kind::events
               ? components_.edit(list.owner).event_subscriptions
               : world_.edit_name(list.owner).followers;
}

const std::shared_ptr<Subscriber>* Subscriptions::subscriber_of(const Subscription& row) const {
    const auto& subscriber = subscribers_[row.callback];
    return subscriber != nullptr && subscriber->serial_ == row.serial ? &subscriber : nullptr;
}

std::uint32_t Subscriptions::add_row(List list, const Subscription& contents) {
    const std::uint32_t after =
        is_keeping_places_ && contents.listener != 0 ? take_place(list, contents.listener) : 0;
    std::uint32_t& first = edit_first_of(list);
    const std::uint32_t row = world_.free.subscriptions.allocate(world_.subscriptions);
    Subscription& added = world_.subscriptions.edit(row) = contents;
    added.kind = list.kind;
    added.owner = list.owner;
    added.order = after != 0 ? world_.subscriptions[after].order : ++world_.counters.last_listener;
    after != 0 ? SubscriptionList::insert_after(world_.subscriptions, after, row)
               : SubscriptionList::push_back(world_.subscriptions, first, row);

    DependencyProbe* const probe = components_.probe;
    if (list.kind == Subscription::Kind::output) {
        if (probe != nullptr)
            probe->read(components_.owner(list.owner), components_.output_name(list.owner));
        world_.outputs[list.owner].code = 0;
    }
    if (list.kind == Subscription::Kind::events) {
        if (probe != nullptr) probe->read_events(list.owner);
        components_.for_each_output(list.owner,
                                    [&](OutputIndex output) { world_.outputs[output].code = 0; });
    }
    return row;
}

std::uint32_t Subscriptions::take_place(List list, std::uint64_t listener) {
    const auto [found, is_new] = places_.try_emplace(list);
    auto& places = found->second;
    if (is_new) {
        SubscriptionList::for_each(world_.subscriptions, first_of(list), [&](std::uint32_t row) {
            places.emplace(world_.subscriptions[row].listener, row);
        });
    }
    const auto [first, last] = places.equal_range(listener);
    // One that it has ended is the one to replace. It may also end that only afterwards.
    auto place = std::find_if(first, last, [&](const auto& own) {
        return subscriber_of(world_.subscriptions[own.second]) == nullptr;
    });
    if (place == last) place = first;
    return place != last ? places.extract(place).mapped() : 0;
}

void Subscriptions::remove_row(std::uint32_t row) {
    const Subscription leaving = world_.subscriptions[row];
    if (leaving.made_by != 0) {
        std::uint32_t before = leaving.made_by;
        while (world_.subscriptions[before].next_made != row)
            before = world_.subscriptions[before].next_made;
        world_.subscriptions.edit(before).next_made = leaving.next_made;
    } else {
        while (const std::uint32_t made = world_.subscriptions[row].next_made) remove_row(made);
    }
    SubscriptionList::remove(world_.subscriptions, edit_first_of({leaving.kind, leaving.owner}),
                             row);
    world_.free.subscriptions.release(world_.subscriptions, row);
}

void Subscriptions::forget(ComponentIndex component) {
    while (const std::uint32_t row = components_.row(component).event_subscriptions)
        remove_row(row);
    components_.for_each_output(component, [&](OutputIndex output) { forget_output(output); });
}

void Subscriptions::forget_output(OutputIndex output) {
    while (const std::uint32_t row = world_.output_details[output].subscriptions) remove_row(row);
    stop_following(output);
}

void Subscriptions::notify(OutputIndex output, Value payload, std::uint64_t last_listener) {
    notify_list(world_.output_details[output].subscriptions, output, payload, last_listener);
    if (!world_.outputs[output].is_state()) {
        notify_list(components_.row(components_.owner(output)).event_subscriptions, output, payload,
                    last_listener);
    }
}

void Subscriptions::notify_list(std::uint32_t first, OutputIndex output, Value payload,
                                std::uint64_t last_listener) {
    // A copy, since a callback may end any subscription.
    hearing_.clear();
    SubscriptionList::for_each(world_.subscriptions, first, [&](std::uint32_t index) {
        const Subscription& row = world_.subscriptions[index];
        if (row.order <= last_listener) hearing_.emplace_back(row.callback, row.serial);
    });
    for (const auto& [number, serial] : hearing_) {
        const std::shared_ptr<Subscriber> subscriber = subscribers_[number];
        if (subscriber != nullptr && subscriber->serial_ == serial)
            subscriber->hear(output, payload);
    }
}

std::vector<std::uint64_t> Subscriptions::listeners(List list) const {
    std::vector<std::uint64_t> found;
    SubscriptionList::for_each(world_.subscriptions, first_of(list), [&](std::uint32_t row) {
        if (world_.subscriptions[row].listener != 0)
            found.push_back(world_.subscriptions[row].listener);
    });
    if (found.size() < 2) found.clear();
    return found;
}

void Subscriptions::put_in_order(List list, std::span<const std::uint64_t> listeners) {
    std::multimap<std::uint64_t, std::size_t> ranks;
    for (const std::uint64_t listener : listeners) ranks.emplace(listener, ranks.size());
    std::vector<std::uint32_t> rows;
    std::vector<std::pair<std::size_t, std::uint32_t>> ranked;
    SubscriptionList::for_each(world_.subscriptions, first_of(list), [&](std::uint32_t row) {
        rows.push_back(row);
        const std::uint64_t listener = world_.subscriptions[row].listener;
        const auto rank = ranks.lower_bound(listener);
        const bool is_known = rank != ranks.end() && rank->first == listener;
        if (listener != 0) {
            ranked.emplace_back(
                is_known ? ranks.extract(rank).mapped() : listeners.size() + rows.size(), row);
        }
    });
    std::ranges::sort(ranked);
    // The engine's own subscriptions stay where they are.
    std::uint32_t& first = edit_first_of(list) = 0;
    auto next = ranked.begin();
    for (const std::uint32_t row : rows) {
        SubscriptionList::push_back(
            world_.subscriptions, first,
            world_.subscriptions[row].listener != 0 ? (next++)->second : row);
    }
}

void Subscriptions::begin_rollback() {
    is_keeping_places_ = true;
    for (std::uint32_t row = 1; has_moved_any_ && row < world_.subscriptions.size(); ++row) {
        const Subscription& contents = world_.subscriptions[row];
        const auto* subscriber =
            contents.serial != 0 && contents.made_by == 0 ? subscriber_of(contents) : nullptr;
        if (subscriber != nullptr) (*subscriber)->row_ = row;
    }
}

void Subscriptions::drop_ended(std::uint64_t ended_count) {
    is_keeping_places_ = false;
    places_.clear();
    if (ended_ == ended_count) return;
    for (std::uint32_t row = 1; row < world_.subscriptions.size(); ++row) {
        if (world_.subscriptions[row].serial != 0 &&
            subscriber_of(world_.subscriptions[row]) == nullptr)
            remove_row(row);
    }
}

std::vector<std::pair<Subscription, Symbol>> Subscriptions::take_along(
    ComponentIndex component) const {
    std::vector<std::pair<Subscription, Symbol>> taken;
    const auto take = [&](std::uint32_t first, Symbol output) {
        SubscriptionList::for_each(world_.subscriptions, first, [&](std::uint32_t row) {
            // One that follows a name finds the component by itself.
            if (world_.subscriptions[row].made_by == 0)
                taken.emplace_back(world_.subscriptions[row], output);
        });
    };
    take(components_.row(component).event_subscriptions, 0);
    components_.for_each_output(component, [&](OutputIndex output) {
        take(world_.output_details[output].subscriptions, world_.output_details[output].name);
    });
    return taken;
}

void Subscriptions::put_back(ComponentIndex component,
                             std::span<const std::pair<Subscription, Symbol>> taken) {
    for (const auto& [contents, output] : taken) {
        const auto* subscriber = subscriber_of(contents);
        const List list = output != 0 ? List{Subscription::Kind::output,
                                             components_.find_output(component, output)}
                                      : List{Subscription::Kind::events, component};
        if (subscriber == nullptr || list.owner == 0 || (*subscriber)->is_connected()) continue;
        (*subscriber)->row_ = add_row(list, contents);
        has_moved_any_ = true;
    }
}

}  // namespace lw::detail
