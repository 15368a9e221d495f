#pragma once

#include "cast.hpp"
#include "explain/history.hpp"
#include "recently_gone.hpp"
#include "traffic.hpp"

namespace lw::detail {

/// The steps that only look at a scene: `expect`, `print` and `why`.
class Questions {
public:
    Questions(SceneCore& scene, Cast& cast);
    Questions(const Questions&) = delete;
    Questions& operator=(const Questions&) = delete;
    ~Questions();

    /// `why` knows only what happens after this.
    void keep_history();
    void begin_step() { ++traffic_.step; }

    void expect(const Step& step);
    std::string print(const Step::Subject& subject);
    std::string why(const Step::Subject& subject);

private:
    /// The last that has passed the channel, or else a state's first.
    std::optional<std::string> last_payload(const Step::Subject& subject);
    [[nodiscard]] std::string say_silent(const Step::Subject& subject) const;
    std::string why_absent(const Step::Subject& subject);
    bool is_met(const Step& step, Payload found);

    SceneCore& scene_;
    Cast& cast_;
    RecentlyGone gone_;
    Traffic traffic_;
    std::optional<History> history_;
    bool has_been_restored_ = false;
};

}  // namespace lw::detail
