#pragma once

#include <bit>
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
/// the rules. Joint runs have a spare of their own, since any set of outputs may emit together.
class Lists {
public:
    using Whole = LoadedProgram::Whole;

    explicit Lists(CodeStore& code) : code_(code) {}

    /// For an output that has no other listener. Its code is 0 if the link leads to too much.
    Whole whole(LoadedProgram& loaded, std::uint32_t link);

    const Routine& of_link(LoadedProgram& loaded, std::uint32_t link) {
        if (link < loaded.link_code.size() && loaded.link_code[link].routine != nullptr) [[likely]]
            return *loaded.link_code[link].routine;
        return write_link(loaded, link);
    }

    const Routine& of_neck(LoadedProgram& loaded, std::uint32_t node);

    /// Of runs that overlap, in order: `first_of(i)` gives the first node of each, and
    /// `sources_of(i)` its sources. Null if they are left to the rules.
    const JointRun* joint(LoadedProgram& loaded, std::uint32_t count, auto first_of,
                          auto sources_of) {
        std::uint32_t hash = 0;
        for (std::uint32_t at = 0; at < count; ++at)
            hash = std::rotl((hash + first_of(at)) * 0x9E3779B1U, 15);
        std::uint32_t number = loaded.joint_numbers.find(hash, [&](std::uint32_t known) {
            const std::vector<std::uint32_t>& firsts = loaded.joint_runs[known - 1].firsts;
            bool is_same = firsts.size() == count;
            for (std::uint32_t at = 0; is_same && at < count; ++at)
                is_same = firsts[at] == first_of(at);
            return is_same;
        });
        if (number == 0 && loaded.joint_spare != 0) [[unlikely]] {
            JointRun added{};
            for (std::uint32_t at = 0; at < count; ++at) {
                added.firsts.push_back(first_of(at));
                for (const std::uint32_t node : sources_of(at)) added.sources.push_back({node, at});
            }
            number = write_joint(loaded, std::move(added), hash);
        }
        return number != 0 && loaded.joint_runs[number - 1].run.code != 0
                   ? &loaded.joint_runs[number - 1]
                   : nullptr;
    }

    /// No list has a guard with a higher slot.
    [[nodiscard]] InputSet& marks(std::size_t slot) { return marks_[slot]; }

    void clear_marks() { std::ranges::fill(marks_, 0); }

private:
    static constexpr std::size_t share_of_root = 64;

    const Routine& write_link(LoadedProgram& loaded, std::uint32_t link);
    /// `roots` are the readers of `neck`, or if there is none the sources of a link.
    Routine write_routine(LoadedProgram& loaded, std::span<const std::uint32_t> roots,
                          std::optional<std::uint32_t> neck);
    void add_runs(LoadedProgram& loaded, Routine& routine, std::optional<std::uint32_t> neck);
    /// Gives its place plus one.
    std::uint32_t write_joint(LoadedProgram& loaded, JointRun joint, std::uint32_t hash);
    Run write_run(LoadedProgram& loaded, std::span<const std::uint32_t> nodes,
                  ListWriter::Start start);
    std::uint32_t write_list(LoadedProgram& loaded, std::span<const std::uint32_t> nodes,
                             ListWriter::Start start, Instruction last);

    CodeStore& code_;
    std::vector<InputSet> marks_;
    Reach reach_;
    Regions regions_;
    ListWriter writer_;
};

}  // namespace lw::detail
