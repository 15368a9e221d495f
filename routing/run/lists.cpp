#include "lists.hpp"

#include <algorithm>

namespace lw::detail {

Lists::Whole Lists::whole(LoadedProgram& loaded, std::uint32_t link) {
    if (loaded.is_in_prefab) loaded.link_code.resize(loaded.program->links.size());
    Whole unkept{};
    Whole& known = loaded.link_code.empty() ? unkept : loaded.link_code[link].whole;
    if (known.code == 0) {
        const auto roots = loaded.program->nodes_of_link(link);
        const bool is_short =
            reach_.find(*loaded.program, roots, share_of_root, /*cuts_chains=*/false) &&
            !reach_.ends_at_neck();
        known.code = is_short ? write_list(loaded, reach_.nodes(), {}, {Op::end_wave})
                              : LoadedProgram::no_list;
        known.last_node = is_short ? reach_.nodes().back() : 0;
    }
    return {known.code != LoadedProgram::no_list ? known.code : 0, known.last_node};
}

const Routine& Lists::write_link(LoadedProgram& loaded, std::uint32_t link) {
    loaded.link_code.resize(loaded.program->links.size());
    Routine written = write_routine(loaded, loaded.program->nodes_of_link(link), {});
    loaded.link_code[link].routine = std::make_unique<Routine>(std::move(written));
    return *loaded.link_code[link].routine;
}

const Routine& Lists::of_neck(LoadedProgram& loaded, std::uint32_t node) {
    if (const auto known = loaded.necks.find(node); known != loaded.necks.end())
        return known->second;
    std::vector<std::uint32_t> readers;
    loaded.program->for_each_reader(node, [&](Reader reader) { readers.push_back(reader.node); });
    return loaded.necks.emplace(node, write_routine(loaded, readers, node)).first->second;
}

Routine Lists::write_routine(LoadedProgram& loaded, std::span<const std::uint32_t> roots,
                             std::optional<std::uint32_t> neck) {
    const Program& program = *loaded.program;
    const std::size_t share = share_of_root * roots.size();
    // Finding that a routine is too wide takes as long as it is, so only the first may take long.
    constexpr std::size_t small_loan = 1024;
    const std::size_t loan = loaded.has_refused ? std::min(loaded.spare, small_loan) : loaded.spare;
    Routine routine;
    if (reach_.find(program, roots, share + loan)) {
        loaded.spare -= reach_.nodes().size() - std::min(reach_.nodes().size(), share);
        add_runs(loaded, routine, neck);
    } else {
        loaded.has_refused = true;
        routine.runs.push_back(
            {0, roots.front(), static_cast<std::uint32_t>(program.nodes.size()), 0});
    }
    // What it took to write a hub would weigh as much as the hub.
    if (reach_.nodes().size() > share_of_root) reach_ = Reach();
    return routine;
}

void Lists::add_runs(LoadedProgram& loaded, Routine& routine, std::optional<std::uint32_t> neck) {
    const Program& program = *loaded.program;
    const std::span<const std::uint32_t> all = reach_.nodes();
    // No other run comes between those of a neck, so only its thresholds need to stay apart.
    constexpr std::size_t longest_merged = 256;
    std::size_t written = 0;
    const auto write_up_to = [&](std::size_t end) {
        if (end != written)
            routine.runs.push_back(write_run(loaded, all.subspan(written, end - written), {neck}));
        written = end;
    };
    std::size_t begin = 0;
    for (const Reach::Piece piece : reach_.pieces()) {
        const auto nodes = all.subspan(begin, piece.end - begin);
        const bool is_alone =
            piece.roots == 1 && (neck || program.nodes[nodes.front()].is_temporary);
        const auto threshold = is_alone ? threshold_of(program, neck.value_or(nodes.front()),
                                                       nodes.subspan(neck ? 0 : 1))
                                        : std::nullopt;
        if (threshold) {
            write_up_to(begin);
            routine.thresholds.emplace_back(routine.runs.size(), *threshold);
        }
        if (threshold || !neck || piece.end - written >= longest_merged) write_up_to(piece.end);
        begin = piece.end;
    }
    write_up_to(all.size());
    routine.runs.shrink_to_fit();
    routine.is_plain = !reach_.ends_at_neck();
}

std::uint32_t Lists::write_joint(LoadedProgram& loaded, JointRun joint, std::uint32_t hash) {
    std::vector<std::uint32_t> roots(joint.sources.size());
    std::ranges::transform(joint.sources, roots.begin(), &JointRun::Source::node);
    std::ranges::sort(roots);
    const bool fits = reach_.find(*loaded.program, roots,
                                  std::min(loaded.joint_spare, share_of_root * roots.size()));
    loaded.joint_spare -=
        std::min(loaded.joint_spare, std::max(reach_.nodes().size(), roots.size()));
    if (fits) joint.run = write_run(loaded, reach_.nodes(), {.is_joint = true});
    loaded.joint_runs.push_back(std::move(joint));
    const auto number = static_cast<std::uint32_t>(loaded.joint_runs.size());
    loaded.joint_numbers.add(hash, number);
    return number;
}

Run Lists::write_run(LoadedProgram& loaded, std::span<const std::uint32_t> nodes,
                     ListWriter::Start start) {
    const Program& program = *loaded.program;
    const bool fans_out = reach_.ends_at_neck() && nodes.back() == reach_.nodes().back();
    const Instruction last =
        fans_out ? Instruction{Op::fan_out, static_cast<std::int32_t>(nodes.back() - nodes.front())}
                 : Instruction{Op::end_run};
    const auto pipes = std::ranges::count_if(
        nodes, [&](std::uint32_t node) { return program.nodes[node].is_pipe(); });
    return {write_list(loaded, nodes, start, last), nodes.front(),
            fans_out ? static_cast<std::uint32_t>(program.nodes.size()) : nodes.back() + 1,
            static_cast<std::uint32_t>(pipes)};
}

std::uint32_t Lists::write_list(LoadedProgram& loaded, std::span<const std::uint32_t> nodes,
                                ListWriter::Start start, Instruction last) {
    regions_.plan(*loaded.program, nodes, start.neck);
    marks_.resize(regions_.slots());
    return code_.add(writer_.write(*loaded.program, regions_, start, last), loaded.lists);
}

}  // namespace lw::detail
