#include "scripts.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace lw::detail {
namespace {

std::size_t cells_for(const Program& program) {
    return (program.nodes.size() / ScriptRow::block_cells +
            (program.nodes.size() % ScriptRow::block_cells != 0 || program.nodes.empty() ? 1 : 0)) *
           ScriptRow::block_cells;
}

}  // namespace

Where NodeRef::where(Span in_script) const {
    Where found = program->map.where(in_script);
    found.origin = scripts->origin_of(row().instance);
    return found;
}

ScriptIndex Scripts::add(std::uint32_t program, Home home) {
    const Program& plan = *programs_[program].program;
    // Whatever can throw comes first, and at worst wastes some rows.
    const std::size_t blocks = cells_for(plan) / ScriptRow::block_cells;
    const CellIndex cells = world_.free.cells.allocate(world_.cells, cells_for(plan));
    const std::size_t first_block = cells / ScriptRow::block_cells;
    if (world_.cell_scripts.size() < first_block + blocks)
        world_.cell_scripts.resize(first_block + blocks);
    const LinkIndex links =
        plan.links.empty() ? 0 : world_.free.links.allocate(world_.links, plan.links.size());
    const ScriptIndex script = world_.free.scripts.allocate(world_.scripts);
    if ((script | home.place) >> bits_in_unit != 0) throw std::bad_alloc();

    for (std::size_t block = 0; block < blocks; ++block)
        world_.cell_scripts.edit(first_block + block) = script;
    for (std::size_t link = 0; link < plan.links.size(); ++link)
        world_.links.edit(links + link).script = script & ((1U << bits_in_unit) - 1);
    for (const auto& [node, name] : plan.calls) {
        world_.cells[cells + node - 1] =
            Value::tagged(Value::Tag::text, components_.texts().find(name));
    }

    ScriptRow& added = world_.scripts.edit(script);
    added.order = order_of(world_.units[home.unit], home.place);
    added.stamp = world_.unique();
    added.program = program;
    added.cells = cells;
    added.links = links;
    added.unit = home.unit;
    added.instance = home.instance;
    if (home.instance != 0)
        added.next_of_instance = std::exchange(components_.edit(home.instance).scripts, script);
    put_in_order(script, home.near);
    return script;
}

void Scripts::put_in_order(ScriptIndex script, ScriptIndex near) {
    auto& rows = world_.scripts;
    ScriptIndex& first = world_.units.edit(rows[script].unit).scripts;
    const std::uint64_t order = rows[script].order;
    if (first == 0 || rows[first].order > order)
        return ScriptsInUnit::push_front(rows, first, script);
    ScriptIndex before = near != 0 ? near : rows[first].in_unit.previous;
    while (rows[before].order > order) before = rows[before].in_unit.previous;
    while (rows[before].in_unit.next != first && rows[rows[before].in_unit.next].order < order)
        before = rows[before].in_unit.next;
    ScriptsInUnit::insert_after(rows, before, script);
}

void Scripts::free(ScriptIndex script) {
    const Program& plan = program(script);
    const ScriptRow& row = world_.scripts[script];
    if (!warnings_.empty()) warnings_.erase(script);
    world_.free.cells.release(world_.cells, row.cells, cells_for(plan));
    if (row.links != 0) world_.free.links.release(world_.links, row.links, plan.links.size());
    ScriptsInUnit::remove(world_.scripts, world_.units.edit(row.unit).scripts, script);
    world_.free.scripts.release(world_.scripts, script);
}

bool Scripts::should_warn(NodeRef node, std::uint64_t culprit) {
    constexpr std::size_t most_culprits = 5;
    Warnings& warnings = warnings_[node.script];
    if (std::exchange(warnings.script_order, node.row().order) != node.row().order)
        warnings.culprits.clear();
    std::vector<std::uint64_t>& known = warnings.culprits[node.node];
    if (known.size() == most_culprits || std::ranges::find(known, culprit) != known.end())
        return false;
    known.push_back(culprit);
    return true;
}

Symbol Scripts::channel_of(Value side) const {
    if (side.is_text()) return side.symbol();
    TextBuffer buffer;
    return components_.texts().intern(components_.texts().spell(side, buffer));
}

}  // namespace lw::detail
