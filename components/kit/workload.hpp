#pragma once

#include <cstdint>
#include <string>

#include "time.hpp"

namespace lw::kit {

/// Limits the work that the components of one type do in one call from outside, or in one second
/// of a tick. The scene counts only emissions, and a loop that does much work for each of them
/// would run for minutes before it reached that limit.
///
/// Work is counted in steps, each about as long as a statement of a script. Every worker, such as a
/// script or a rule, has a `Share`. Its first few turns are free, so a level is never stopped for
/// having many workers. No count outlasts the tick or the call, so saves need none of them.
class Workload {
public:
    /// Work that emits is charged this much, which makes the limit match `Limits::emissions`.
    static constexpr std::uint64_t steps_an_emission = 20;

    class Share {
        friend class Workload;
        std::uint64_t period_ = 0;
        std::uint64_t turns_ = 0;
        std::uint64_t steps_ = 0;
        bool is_stopped_ = false;
    };

    enum class Verdict {
        go_on,
        stop,  ///< The worker has gone past the limit, and should report that.
        stay_stopped,
    };

    /// The limit is that of the scene's emissions, or of `least_emissions` if those are more.
    explicit Workload(const Scene& scene, std::uint64_t least_emissions = 0);

    /// Call this before `admit`. If it is true, the component must `call_when_settled`, and then
    /// call `settle`. That is how the workload learns that the call from outside is over.
    [[nodiscard]] bool needs_settling(Component component);
    /// If it is true, work is still going on, and the component must `call_when_settled` again.
    [[nodiscard]] bool settle(Component component);

    /// Counts a turn of the worker.
    [[nodiscard]] Verdict admit(Share& share);
    /// Counts the work of a turn that was admitted.
    void charge(Share& share, std::uint64_t steps);

    /// For `on_restore`, since a tick that is played again must not go on with the old counts.
    void reset();

    /// For the diagnostic: "was stopped at the limit of ...".
    [[nodiscard]] std::string reason() const;

private:
    static constexpr std::uint64_t free_turns = 16;

    void begin_period();

    const Scene& scene_;
    std::uint64_t limit_;

    std::uint64_t period_ = 1;  ///< Only compared with those of the shares.
    Time tick_end_ = -1;
    Time first_work_at_ = 0;  ///< In this tick, or this second of it.
    // These two are of the shares that have used up their free turns and are not stopped.
    std::uint64_t steps_ = 0;
    std::uint64_t busy_shares_ = 0;

    Component settler_;
    bool has_worked_since_settling_ = false;
};

}  // namespace lw::kit
