#pragma once

#include <functional>
#include <memory>
#include <set>
#include <vector>

#include "clock.hpp"
#include "late_links.hpp"
#include "wave.hpp"

namespace lw::detail {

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
    [[nodiscard]] LevelId next_level() const { return last_level_ + 1; }
    /// `scope` is null outside prefabs. `find` gives the component of a whole name, or null.
    ScriptKey add_script(LevelId level, std::shared_ptr<const CompiledScript> compiled,
                         std::shared_ptr<const NameScope> scope,
                         const std::function<Endpoint*(std::string_view)>& find);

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
    void start_up(LevelId level);

    [[nodiscard]] const Scripts& scripts() const { return scripts_; }
    LateLinks& late_links() { return late_; }

private:
    void start(Script& script);
    void run_step(Script& script, const StartStep& step, std::size_t& next_name);
    /// `number` counts the names of the script. Blank, with a warning, if it is unknown.
    Tagged read_name(Script& script, std::string_view name, Span span, std::size_t number);
    Tagged read_text(const Script& script, std::string_view text, Span span);

    // In arrivals.cpp. `standing` has the nodes that have been found to tell how things stand.
    void link_arrivals();
    void link_late(const LateLinks::Waiter& waiter, Tagged id, std::set<const Value*>& standing);
    void catch_up(NodeRef pipe, std::set<const Value*>& standing);

    Parts in_;
    Scripts scripts_;
    std::vector<std::unique_ptr<Script>> removed_;
    LateLinks late_;
    LevelId last_level_ = 0;
    std::uint64_t scripts_loaded_ = 0;
    bool wants_smaller_queue_ = false;
};

}  // namespace lw::detail
