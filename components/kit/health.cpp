#include "health.hpp"

#include <algorithm>

#include "sum.hpp"

namespace lw::kit {

Component health_store(const Scene& scene, Component mortal) {
    if (!scene.state<double>(mortal, "max_health")) return {};
    const Component store = scene.find(std::string(scene.name(mortal)) + "/Health");
    return scene.instance_of(store) == mortal ? store : Component();
}

std::optional<Payload> Health::get(Field& health) {
    const auto state = health.get();
    const auto found = pending_.find(health.component());
    if (found == pending_.end() || !state) return state;
    auto& [writer, values] = found->second;
    while (!values.empty() && values.front() != state->number()) values.pop_front();
    // A writer that has been destroyed is never told that all has settled.
    if (values.size() > 1 && scene_.is_alive(writer)) return values.back();
    pending_.erase(found);
    return state;
}

bool Health::set(Component writer, Field& health, double wanted) {
    if (health.set(wanted)) return true;
    if (!Field(scene_, health.component(), "set_health").set(wanted)) return false;
    expect(writer, health, wanted);
    return true;
}

void Health::expect_change(Component writer, Field& health, double change) {
    expect(writer, health,
           decimal_sum(get(health).value_or(Payload()).number().value_or(0), change));
}

/// As the preset `Mortal` has it: health stays within its bounds, and the dead stay dead.
void Health::expect(Component writer, Field& health, double wanted) {
    const Component mortal = health.component();
    const auto most = scene_.state<double>(mortal, "max_health");
    if (!most) return;
    const double before = get(health).value_or(Payload()).number().value_or(0);
    if (!health_store(scene_, mortal) || before <= 0) return;
    Pending& pending = pending_[mortal];
    if (pending.values.empty()) pending.values.push_back(before);
    pending.values.push_back(std::max(std::min(wanted, *most), 0.0));
    if (std::exchange(pending.writer, writer) != writer) scene_.call_when_settled(writer);
}

}  // namespace lw::kit
