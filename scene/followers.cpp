#include "followers.hpp"

#include <algorithm>

#include "id.hpp"
#include "scene_core.hpp"

namespace lw::detail {
namespace {

std::pair<std::uint32_t, std::uint32_t> key_of_name(Component handle) {
    return {Seat(handle).slot, Seat(handle).generation};
}

}  // namespace

Connection Followers::keep_subscribed(Component handle,
                                      std::function<Connection(Component)> subscribe) {
    const Registry& registry = scene_.registry;
    if (!Seat(handle).follows_name()) return subscribe(handle);

    struct Subscription {
        Component latest;
        /// More than one while what a destroyed component has emitted is still to arrive.
        std::vector<Connection> connections;
    };
    const auto renew = [&registry, subscribe = std::move(subscribe),
                        kept = std::make_shared<Subscription>()](Component component) {
        std::erase_if(kept->connections, [](const Connection& old) { return !old; });
        if (!kept->connections.empty() && registry.find(kept->latest) == registry.find(component))
            return true;
        kept->latest = component;
        return bool(kept->connections.emplace_back(subscribe(component)));
    };
    const ComponentRecord* record = registry.find(handle);
    if (record != nullptr && !renew(record->self)) return {};
    return waiting_for(handle).subscriptions.connect(renew);
}

void Followers::add_port(ComponentRecord& instance, const std::string& port, Component handle) {
    instance.extras().references.emplace_back(port, handle);
    std::set<Component>& instances = waiting_for(handle).instances;
    // The dead handle of an earlier instance with this ID would count as the same.
    instances.erase(instance.self);
    instances.insert(instance.self);
}

Followers::Waiting& Followers::waiting_for(Component handle) {
    if (additions_until_sweep_-- == 0) forget_unused();
    return waiting_[key_of_name(handle)];
}

/// The next sweep comes after as many additions as this one leaves, so each pays a constant share.
void Followers::forget_unused() {
    additions_until_sweep_ = 64;
    for (auto next = waiting_.begin(); next != waiting_.end();) {
        auto& [subscriptions, instances] = next->second;
        std::erase_if(instances, [&](Component instance) {
            return scene_.registry.find(instance) == nullptr;
        });
        const bool is_used = !instances.empty() || !subscriptions.empty();
        additions_until_sweep_ += is_used ? 1 + instances.size() : 0;
        next = is_used ? std::next(next) : waiting_.erase(next);
    }
}

void Followers::note_arrival(const ComponentRecord& record) {
    if (waiting_.empty()) return;
    TextBuffer buffer;
    const std::string_view id = write_id(tagged_of(record.self.id()).bits(), buffer);
    for (const std::string_view name : {std::string_view(record.details->name), id}) {
        const auto found = waiting_.find(key_of_name(scene_.registry.follow(name)));
        if (found == waiting_.end()) continue;
        found->second.subscriptions(record.self);
        // A restore brings the ports' values back by itself.
        if (scene_.router.is_silent()) continue;
        for (const Component instance : found->second.instances) {
            if (ComponentRecord* follower = scene_.registry.find(instance))
                update_ports(*follower, record);
        }
    }
}

void Followers::update_ports(ComponentRecord& instance, const ComponentRecord& newcomer) {
    const Value id = Value::share(tagged_of(newcomer.self.id()));
    auto& firsts = instance.details->first_payloads;
    for (const auto& [name, handle] : instance.extras().references) {
        if (scene_.registry.find(handle) != &newcomer) continue;
        Output& port = *instance.existing_output(name);
        const auto first =
            std::ranges::find(firsts, &port, &std::pair<const Output*, Value>::first);
        // A port that has been sent something else keeps that.
        if (first == firsts.end() || std::exchange(first->second, id) != port.last) continue;
        // A level that comes back has the same IDs, and links that were made from one must be made
        // again. An instance that has come with the newcomer has made none yet.
        port.must_resend = instance.details->is_announced;
        port.close_fast_path();
        scene_.router.emit(port, id.tagged());
    }
}

}  // namespace lw::detail
