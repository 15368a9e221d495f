#pragma once

#include "instruction_lists.hpp"
#include "queue.hpp"
#include "script.hpp"

namespace lw::detail {

/// Ties sources to outputs and pipes to inputs. A blank side or a destroyed component leaves a link
/// idle; a bad ID or channel also warns.
class Linker {
public:
    Linker(Directory& directory, InstructionLists& lists, Queue& queue, Report& report)
        : directory_(directory), lists_(lists), queue_(queue), report_(report) {}

    void link_named(Script& script, std::uint32_t source, const Value& id, const Value& channel);
    void link_computed(Script& script, std::uint32_t source, const Value& id, const Value& channel);
    void bind(Script& script, std::uint32_t pipe, const Value& id, const Value& channel);

    void unlink(Script& script);

    /// Leaves every source that listens to the output idle, with the value it has.
    void cut_listeners(Output& output);

private:
    Endpoint* find_component(Script& script, const LinkPlan& plan, const Value& id,
                             const Value& channel);
    Output* find_output(Script& script, std::uint32_t source, const Value& id,
                        const Value& channel);
    void warn_of_id(Script& script, const LinkPlan& plan, const Value& id);
    void warn_of_channel(Script& script, const LinkPlan& plan, const Endpoint& endpoint,
                         Direction direction, const Value& channel);
    void queue_catch_up(Output& output);

    Directory& directory_;
    InstructionLists& lists_;
    Queue& queue_;
    Report& report_;
};

}  // namespace lw::detail
