#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "compile/list_writer.hpp"
#include "compile/reach.hpp"
#include "programs.hpp"

namespace lw::detail {

/// Writes a program's lists when a wave first needs them. Constants have settled by then, so no
/// list computes anything from constants alone.
///
/// All lists together stay linear in the size of the program: each source brings a share of nodes,
/// and a routine borrows what more it needs from the program's spare. Whatever gets none is left to
/// the rules.
class Lists {
public:
    struct Whole {
        std::uint32_t code;  ///< 0 if the link leads to too much.
        std::uint32_t last_node;
    };

    explicit Lists(CodeStore& code) : code_(code) {}

    /// For an output that has no other listener.
    Whole whole(LoadedProgram& loaded, std::uint32_t link);

    const Routine& of_link(LoadedProgram& loaded, std::uint32_t link) {
        if (link < loaded.link_code.size() && loaded.link_code[link].routine != nullptr) [[likely]]
            return *loaded.link_code[link].routine;
        return write_link(loaded, link);
    }

    const Routine& of_neck(LoadedProgram& loaded, std::uint32_t node);

    /// No list has a guard with a higher slot.
    [[nodiscard]] InputSet& marks(std::size_t slot) { return marks_[slot]; }

    void clear_marks() { std::ranges::fill(marks_, 0); }

private:
    static constexpr std::size_t share_of_root = 64;

    const Routine& write_link(LoadedProgram& loaded, std::uint32_t link);
    /// `roots` are the readers of `neck`, or if there is none the sources of a link.
    Routine write_routine(LoadedProgram& loaded, std::span<const std::uint32_t> roots,
                          std::optional<std::uint32_t> neck);
    void add_run(LoadedProgram& loaded, Routine& routine, std::span<const std::uint32_t> nodes,
                 std::optional<std::uint32_t> neck);
    std::uint32_t write_list(LoadedProgram& loaded, std::span<const std::uint32_t> nodes,
                             std::optional<std::uint32_t> neck, Instruction last);

    CodeStore& code_;
    std::vector<InputSet> marks_;
    Reach reach_;
    Regions regions_;
    ListWriter writer_;
};

}  // namespace lw::detail
