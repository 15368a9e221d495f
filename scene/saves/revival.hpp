#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "trial.hpp"

namespace lw::detail {

/// Brings the components and scripts of a draft that has passed its trial to life.
class Revival {
public:
    Revival(const SaveParts& in, SceneDraft& draft, Purpose purpose, Report& report)
        : in_(in), components_(in.components), draft_(draft), purpose_(purpose), report_(report) {}

    /// False if an `on_restore` has thrown, which is reported.
    /// `returning` is the level that streams in, if any.
    bool run(const Image& image, Trial& trial, LevelId returning = 0);
    [[nodiscard]] bool has_called_hooks() const { return has_called_hooks_; }

private:
    /// A state that play has not changed, and that an edit has given another first payload.
    struct Tuned {
        OutputIndex state;
        Value payload;
        Value heard;
    };

    [[nodiscard]] bool is_left_over(OutputIndex output) const;
    void merge_states(Member& member);
    void report_lost(ComponentIndex component, std::string_view what);
    void put_back_states();
    void tell_subscribers(Trial& trial);
    bool restore_own_data();
    void emit_changes();
    void tell_observers() const;
    void order_listeners(const Member& member);

    const SaveParts& in_;
    Components& components_;
    SceneDraft& draft_;
    Purpose purpose_;
    Report& report_;
    bool has_called_hooks_ = false;
    std::vector<Member*> restored_;
    std::vector<Dispatcher::Change> changes_;
    std::vector<Value> merged_;  ///< One for each of those.
    std::vector<Tuned> tuned_;
};

}  // namespace lw::detail
