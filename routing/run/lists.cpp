#include "lists.hpp"

#include <algorithm>

#include "threshold_index.hpp"

namespace lw::detail {

Lists::Whole Lists::whole(LoadedProgram& loaded, std::uint32_t link) {
    if (loaded.is_in_prefab) loaded.link_code.resize(loaded.program->links.size());
    LoadedProgram::LinkCode unkept;
    LoadedProgram::LinkCode& known = loaded.link_code.empty() ? unkept : loaded.link_code[link];
    if (known.whole == 0) {
        const auto roots = loaded.program->nodes_of_link(link);
        const bool is_short = roots.size() < ThresholdIndex::fewest &&
                              reach_.find(*loaded.program, roots, share_of_root) &&
                              !reach_.ends_at_neck();
        known.whole = is_short ? write_list(loaded, reach_.nodes(), {}, {Op::end_wave})
                               : LoadedProgram::no_list;
        known.last_node = is_short ? reach_.nodes().back() : 0;
    }
    return {known.whole != LoadedProgram::no_list ? known.whole : 0, known.last_node};
}

const Routine& Lists::write_link(LoadedProgram& loaded, std::uint32_t link) {
    loaded.link_code.resize(loaded.program->links.size());
    loaded.link_code[link].routine =
        std::make_unique<Routine>(write_routine(loaded, loaded.program->nodes_of_link(link), {}));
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
        routine.runs.reserve(reach_.pieces().size());
        std::size_t begin = 0;
        for (const Reach::Piece piece : reach_.pieces()) {
            const auto nodes = reach_.nodes().subspan(begin, piece.end - begin);
            begin = piece.end;
            const bool is_alone =
                piece.roots == 1 && (neck || program.nodes[nodes.front()].is_temporary);
            const auto threshold = is_alone ? threshold_of(program, neck.value_or(nodes.front()),
                                                           nodes.subspan(neck ? 0 : 1))
                                            : std::nullopt;
            if (threshold) routine.thresholds.emplace_back(routine.runs.size(), *threshold);
            add_run(loaded, routine, nodes, neck);
        }
    } else {
        loaded.has_refused = true;
        routine.runs.push_back(
            {0, roots.front(), static_cast<std::uint32_t>(program.nodes.size()), 0});
    }
    // What it took to write a hub would weigh as much as the hub.
    if (reach_.nodes().size() > share_of_root) reach_ = Reach();
    return routine;
}

void Lists::add_run(LoadedProgram& loaded, Routine& routine, std::span<const std::uint32_t> nodes,
                    std::optional<std::uint32_t> neck) {
    const Program& program = *loaded.program;
    const bool fans_out = reach_.ends_at_neck() && nodes.back() == reach_.nodes().back();
    const Instruction last =
        fans_out ? Instruction{Op::fan_out, static_cast<std::int32_t>(nodes.back() - nodes.front())}
                 : Instruction{Op::end_run};
    const auto pipes = std::ranges::count_if(
        nodes, [&](std::uint32_t node) { return program.nodes[node].is_pipe(); });
    routine.runs.push_back(
        {write_list(loaded, nodes, neck, last), nodes.front(),
         fans_out ? static_cast<std::uint32_t>(program.nodes.size()) : nodes.back() + 1,
         static_cast<std::uint32_t>(pipes)});
}

std::uint32_t Lists::write_list(LoadedProgram& loaded, std::span<const std::uint32_t> nodes,
                                std::optional<std::uint32_t> neck, Instruction last) {
    regions_.plan(*loaded.program, nodes, neck);
    marks_.resize(regions_.slots());
    return code_.add(writer_.write(*loaded.program, regions_, neck, last), loaded.lists);
}

}  // namespace lw::detail
