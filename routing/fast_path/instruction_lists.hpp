#pragma once

#include <map>
#include <span>

#include "courier.hpp"
#include "list_store.hpp"
#include "list_writer.hpp"
#include "reach.hpp"

namespace lw::detail {

/// Writes the instruction lists of an output at its first wave, and keeps all lists together linear
/// in the size of the scripts. Each listener brings a share of nodes, and a fan borrows what more
/// it needs from a common spare. Whatever gets none takes the general path.
class InstructionLists {
public:
    explicit InstructionLists(const Courier& courier) : courier_(courier) {}

    void add_script(const Script& script);
    /// Before its sources are unlinked.
    void remove_script(const Script& script);

    /// Whether the wave of this payload can take the fast path. If so, `output.run` is ready.
    bool open_fast_path(Output& output, Tagged payload);
    void write_node_fan(Fan& fan);

    /// For when the output's named listeners change, or an observer comes.
    void discard(Output& output);
    /// Whatever leads into the script.
    void discard_all(const Script& script);

    /// A new one begins whenever cells are set from outside a wave.
    [[nodiscard]] std::uint64_t era() const { return era_; }
    void begin_era() { ++era_; }

    /// Where guards find their marks.
    InputSet& marks(std::size_t slot) { return marks_[slot]; }

private:
    static constexpr std::size_t share_of_root = 64;
    static constexpr std::size_t spare_for_node = 4;

    void write_output(Output& output);
    /// Adds what `roots_` lead to. False if the fan cannot have that much.
    bool add_runs(Fan& fan, Script& script);
    void finish(Fan& fan, bool fits);
    void clear(Fan& fan);
    const Instruction* write_list(const Script& script, std::span<const std::uint32_t> nodes,
                                  NodeRef source, Draft last);

    const Courier& courier_;
    std::size_t spare_ = 4096;
    bool has_refused_ = false;
    std::uint64_t era_ = 1;
    ListStore store_;
    std::map<const Value*, Fan> node_fans_;  ///< By their necks.
    std::vector<InputSet> marks_;

    // For the list that is being written.
    std::vector<std::uint32_t> roots_;
    std::vector<Threshold> thresholds_;
    Reach reach_;
    Regions regions_;
    ListWriter writer_;
    std::vector<Instruction> instructions_;
};

}  // namespace lw::detail
