#pragma once

#include "actions.hpp"
#include "moments.hpp"

namespace lw::detail {

/// Takes a step together with the `state`, `rolled`, `during` and `at` lines below it.
class Replay final : public Moments {
public:
    Replay(SceneCore& scene, Cast& cast, Actions& actions)
        : Moments(scene.runtime.components), scene_(scene), cast_(cast), actions_(actions) {}

    void take(const Step& step, std::span<const Step> attached);
    /// The same for the lines at the top of a playthrough, and the loading of its level.
    void start(const std::function<void()>& load, std::span<const Step> attached);

    void left() override;
    void paused() override;
    void ticking(double seconds) override;
    void made(ComponentIndex newcomer) override;

private:
    void load_dice(std::span<const Step> attached);
    std::optional<std::uint64_t> side_for(ComponentIndex roller, std::uint64_t sides);
    void check_dice();
    void begin(std::span<const Step> attached);
    /// Takes on the `during` lines up to the next `at`.
    void begin_call();
    void call(const std::function<void()>& action);
    void take_those_during(std::size_t moment);
    void end();

    SceneCore& scene_;
    Cast& cast_;
    Actions& actions_;
    std::span<const Step> rest_;
    std::multimap<std::size_t, const Step*> during_;
    std::multimap<std::string, const Step*> states_;
    std::multimap<std::string, const Step*> rolls_;
    const Step* bad_roll_ = nullptr;
    const Step* missed_ = nullptr;
    Nanoseconds tick_start_{};
};

}  // namespace lw::detail
