#pragma once

#include <memory_resource>
#include <span>

#include "list_writer.hpp"
#include "worklist.hpp"

namespace lw::detail {

/// Works out the instruction list of an output at its first wave, and keeps all lists together
/// linear in the size of the scripts: were 1,000 outputs to feed a variable that 10,000 pipes read,
/// a list for each would make ten million instructions. Each listener brings a share of nodes, and
/// a list borrows what more it needs from a common spare. Outputs that get none take the general
/// path.
class InstructionLists {
public:
    explicit InstructionLists(Courier& courier) : writer_(courier) {}

    void add_script(const Script& script);
    void remove_script(const Script& script);

    /// Sets `output.fast_path`, if the output can take it now.
    bool open_fast_path(Output& output);

    /// For when the output's named listeners change.
    void discard(Output& output);

private:
    void build(Output& output);
    void place(std::span<const Instruction> instructions, Output& output);

    /// Finds what the inboxes, all of one script, lead to. False if that is more than `most` nodes.
    bool reach(std::span<const NodeRef> inboxes, std::size_t most);

    static constexpr std::size_t share_of_listener = 32;
    static constexpr std::size_t spare_for_node = 4;

    std::size_t spare_ = 4096;
    /// Packs short lists side by side, where the heap would scatter them among other things.
    std::pmr::unsynchronized_pool_resource memory_;
    Worklist due_;
    std::vector<std::uint32_t> reached_;
    ListWriter writer_;
};

}  // namespace lw::detail
