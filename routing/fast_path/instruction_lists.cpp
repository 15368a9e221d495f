#include "instruction_lists.hpp"

#include <algorithm>

namespace lw::detail {
namespace {

Draft fan_out_to(Fan& fan) {
    const auto address = static_cast<std::uint64_t>(reinterpret_cast<std::uintptr_t>(&fan));
    return {Op::fan_out, static_cast<std::int32_t>(address),
            static_cast<std::int32_t>(address >> 32)};
}

Fan* fan_of(Output& output) { return output.has_details() ? output.details().fan.get() : nullptr; }

}  // namespace

void InstructionLists::add_script(const Script& script) {
    spare_ += spare_for_node * script.cells.size();
    if (script.cells.size() > share_of_root) has_refused_ = false;
}

void InstructionLists::remove_script(const Script& script) {
    discard_all(script);
    spare_ -= std::min(spare_, spare_for_node * script.cells.size());
}

void InstructionLists::discard_all(const Script& script) {
    for (Output* output : script.named_links) {
        if (output != nullptr) discard(*output);
    }
    const auto first = node_fans_.lower_bound(script.cells.data());
    const auto last = node_fans_.lower_bound(script.cells.data() + script.cells.size());
    std::for_each(first, last, [&](auto& entry) { clear(entry.second); });
    node_fans_.erase(first, last);
}

bool InstructionLists::open_fast_path(Output& output, Tagged payload) {
    if (!output.computed_listeners().empty() || output.must_resend || output.is_too_wide_for_list ||
        courier_.is_traced()) {
        return false;
    }
    if (output.patience != 0) {
        --output.patience;
        return false;
    }
    if (output.run.code == nullptr) {
        // A list may never keep the payload, but a catch-up goes by whether a source is blank.
        for (const NodeRef source : output.named_listeners()) {
            if (output.is_state) source.cell->assign(payload);
        }
        write_output(output);
    }
    output.is_too_wide_for_list = output.run.code == nullptr;
    return output.has_fast_path = output.run.code != nullptr;
}

void InstructionLists::discard(Output& output) {
    output.close_fast_path();
    output.is_too_wide_for_list = false;
    const Instruction* code = std::exchange(output.run.code, nullptr);
    if (Fan* fan = fan_of(output)) {
        // Writing costs several waves, and listeners that come and go would have it done for each.
        constexpr std::uint8_t waves_to_wait = 8;
        if (fan->runs.size() > share_of_root) output.patience = waves_to_wait;
        clear(*fan);
        output.details().fan.reset();
    } else if (code != nullptr) {
        store_.release(code);
    }
}

void InstructionLists::write_output(Output& output) {
    auto listeners = output.named_listeners();
    if (listeners.empty()) {
        const Instruction nothing{step_for(Op::end_run, Then::go_on, false), 0, 0};
        output.run.code = store_.add({&nothing, 1});
        return;
    }
    const auto take_roots = [&](std::span<const NodeRef> sources) {
        roots_.clear();
        for (const NodeRef source : sources) {
            if (source.script != sources.front().script) break;
            roots_.push_back(source.node());
        }
    };

    take_roots(listeners);
    const Script& first = *listeners.front().script;
    const bool are_few =
        roots_.size() == listeners.size() && roots_.size() < ThresholdIndex::fewest;
    if (are_few && reach_.find(*first.blueprint, roots_, share_of_root) && !reach_.ends_at_neck()) {
        output.run.code = write_list(first, reach_.nodes(), {}, {Op::end_wave});
        const Value& last = first.cells[reach_.nodes().back()];
        output.likely_target = Target::is_in(last) ? &Target(last).endpoint() : nullptr;
        return;
    }

    auto fan = std::make_unique<Fan>();
    bool fits = true;
    for (; fits && !listeners.empty(); listeners = listeners.subspan(roots_.size())) {
        take_roots(listeners);
        fits = add_runs(*fan, *listeners.front().script);
    }
    finish(*fan, fits);
    if (!fits) return;
    output.run.code = &fan->entry;
    output.details().fan = std::move(fan);
}

void InstructionLists::write_node_fan(Fan& fan) {
    Script& script = *fan.source.script;
    roots_.clear();
    script.blueprint->for_each_reader(fan.source.node(),
                                      [&](Reader reader) { roots_.push_back(reader.node); });
    finish(fan, add_runs(fan, script));
}

bool InstructionLists::add_runs(Fan& fan, Script& script) {
    const std::size_t share = share_of_root * roots_.size();
    // Finding that a fan is too wide takes as long as it is, so only the first may take long.
    constexpr std::size_t small_loan = 1024;
    const std::size_t most = share + (has_refused_ ? std::min(spare_, small_loan) : spare_);
    if (!reach_.find(*script.blueprint, roots_, most)) return false;
    const std::size_t borrowed = reach_.nodes().size() - std::min(reach_.nodes().size(), share);
    fan.borrowed += borrowed;
    spare_ -= borrowed;

    std::size_t begin = 0;
    for (const Reach::Piece piece : reach_.pieces()) {
        const auto nodes = reach_.nodes().subspan(begin, piece.end - begin);
        begin = piece.end;
        const NodeRef start = script.at(nodes.front());
        const auto number = static_cast<std::uint32_t>(fan.runs.size());
        if (piece.roots == 1 && (fan.source || start.plan().is_fleeting)) {
            const auto threshold = fan.source ? threshold_of(fan.source, nodes, number)
                                              : threshold_of(start, nodes.subspan(1), number);
            if (threshold) thresholds_.push_back(*threshold);
        }

        Draft last{Op::end_run};
        if (piece.end == reach_.nodes().size() && reach_.ends_at_neck()) {
            Fan& next = node_fans_[&script.cells[nodes.back()]];
            next.source = script.at(nodes.back());
            last = fan_out_to(next);
        }
        fan.runs.push_back({write_list(script, nodes, fan.source, last), start});
        for (const std::uint32_t node : nodes)
            fan.pipes += script.at(node).plan().is_pipe() ? 1 : 0;
    }
    return true;
}

void InstructionLists::finish(Fan& fan, bool fits) {
    if (!fits) {
        clear(fan);
        has_refused_ = true;
    } else if (thresholds_.size() >= ThresholdIndex::fewest) {
        fan.thresholds = std::make_unique<ThresholdIndex>(thresholds_, fan.runs.size());
    }
    fan.runs.shrink_to_fit();
    fan.status = fits ? Fan::Status::ready : Fan::Status::too_wide;
    thresholds_ = std::vector<Threshold>();
    // What it took to write a hub would weigh as much as the hub.
    if (reach_.nodes().size() > share_of_root) {
        reach_ = Reach();
        roots_ = std::vector<std::uint32_t>();
    }
}

void InstructionLists::clear(Fan& fan) {
    for (const Run& run : fan.runs) store_.release(run.code);
    fan.runs.clear();
    spare_ += std::exchange(fan.borrowed, 0);
}

const Instruction* InstructionLists::write_list(const Script& script,
                                                std::span<const std::uint32_t> nodes,
                                                NodeRef source, Draft last) {
    const auto source_node = source ? std::optional(source.node()) : std::nullopt;
    regions_.plan(*script.blueprint, nodes, source_node);
    marks_.resize(regions_.slots());
    const Value& end = script.cells[nodes.back()];
    fuse(writer_.write(*script.blueprint, regions_, source_node, last),
         Target::is_in(end) ? courier_.lasting_inlet(Target(end)) : nullptr, instructions_);
    return store_.add(instructions_);
}

}  // namespace lw::detail
