#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "clock.hpp"
#include "late_links.hpp"
#include "statement_state.hpp"
#include "wave.hpp"

namespace lw::detail {

/// What the scripts of one restore or reload share.
struct Resumed {
    struct Delay {
        NodeRef node;
        const StatementState::Delay* saved;
    };

    std::function<Endpoint*(std::string_view name)> find;
    /// Such a component has never been told anything, and is linked as one that comes late.
    std::function<bool(const Endpoint&)> is_newcomer;
    std::vector<Delay> delays = {};  ///< Those of the statements that have resumed.
};

/// Takes scripts in and out, plays their start-up, and links them to components that come later.
/// Call it inside `Router::run`.
class Loader {
public:
    /// The rest of the router.
    struct Parts {
        Directory& directory;
        TextPool& texts;
        const Limits& limits;
        Report& report;
        Wave& wave;
        Queue& queue;
        Clock& clock;
        InstructionLists& lists;
        Linker& linker;
        std::function<void()> ask_for_tidying;
    };

    explicit Loader(Parts parts) : in_(std::move(parts)), late_(scripts_) {}

    /// Queues a start-up.
    LevelId begin_level();
    /// The same for a level from a file, whose components may have been here before.
    LevelId begin_loaded_level() { return last_loaded_ = begin_level(); }
    LevelId reserve_level() { return ++last_level_; }
    /// For scripts that are to `resume`.
    void queue_resumption(LevelId level);
    [[nodiscard]] LevelId next_level() const { return last_level_ + 1; }
    /// `scope` is null outside prefabs. `find` gives the component of a whole name, or null.
    ScriptKey add_script(LevelId level, std::shared_ptr<const CompiledScript> compiled,
                         std::shared_ptr<const NameScope> scope,
                         const std::function<Endpoint*(std::string_view)>& find);

    /// For a script that has just been added: each statement with a former self, which `fits` it,
    /// has that one's values and links at once, and takes no part in the start-up.
    void resume(Script& script, std::span<const StatementState* const> formers, Resumed& resumed);

    // Scripts stop at once, and are freed when the outside call ends.
    void remove_script(ScriptKey key);
    void remove_level(LevelId level);
    [[nodiscard]] bool has_scripts(LevelId level) const {
        const auto first = scripts_.lower_bound({level, 0});
        return first != scripts_.end() && first->first.first == level;
    }
    /// For when the outside call has settled.
    void tidy();

    /// Also makes the links that have been waiting for the components that came with it.
    void start_up(LevelId level, bool is_resumption);
    /// For when its catch-ups have been played too. Levels get there in the order of their IDs.
    void end_start_up(LevelId level) { last_started_ = level; }
    [[nodiscard]] bool has_started(LevelId level) const { return level <= last_started_; }

    [[nodiscard]] const Scripts& scripts() const { return scripts_; }
    /// Grows whenever a script comes or goes.
    [[nodiscard]] std::uint64_t changes() const { return 2 * scripts_loaded_ - scripts_.size(); }
    LateLinks& late_links() { return late_; }

private:
    void start(Script& script);
    void start_all(Script& script);
    void run_step(Script& script, const StartStep& step, std::size_t& next_name);
    /// `number` counts the names of the script. Blank, with a warning, if it is unknown.
    Tagged read_name(Script& script, std::string_view name, Span span, std::size_t number);
    Tagged read_text(const Script& script, std::string_view text, Span span);
    Value constant_of(Tagged written, StartStep::Kind kind);

    // In resumption.cpp.
    struct PartialStart;
    void resume_step(Script& script, const StartStep& step, LinkState was, const Resumed& resumed);
    void resume_computed_link(NodeRef link, LinkState was, const Resumed& resumed);
    void start_what_is_new(Script& script);

    // In arrivals.cpp.
    struct Arrival;
    void link_arrivals(bool is_loaded_level);
    void link_late(const LateLinks::Waiter& waiter, Tagged id, Arrival& arrival);
    [[nodiscard]] std::vector<NodeRef> find_returned() const;
    void link_returned(NodeRef link, Arrival& arrival);
    void catch_up(NodeRef pipe, Arrival& arrival);

    Parts in_;
    Scripts scripts_;
    std::vector<std::unique_ptr<Script>> removed_;
    LateLinks late_;
    std::map<ScriptKey, Script*> with_computed_links_;
    LevelId last_level_ = 0;
    LevelId last_loaded_ = 0;  ///< Or resumed.
    LevelId last_started_ = 0;
    std::uint64_t scripts_loaded_ = 0;
    bool wants_smaller_queue_ = false;
};

}  // namespace lw::detail
