#include "insides.hpp"

#include <algorithm>
#include <sstream>

#include <levelwire/overlay.hpp>
#include <levelwire/spelling.hpp>

#include "data_files.hpp"

namespace lw::cli {
namespace {

bool tells_state(std::string_view output) {
    return output == "state" || output == "awake_state" || output == "start_state" ||
           output == "update_state";
}

/// The machine has accepted its rules, so each is three words: from, event and to.
stock::Chart chart_of_rules(const std::string& rules, std::string initial) {
    using enum stock::Chart::Box::Role;
    stock::Chart chart;
    std::map<std::string, std::size_t> numbers;
    const auto box_called = [&](const std::string& name) {
        const auto [known, is_new] = numbers.try_emplace(name, chart.boxes.size());
        if (is_new && name == "*") chart.boxes.push_back({value, "any state"});
        if (is_new && name != "*") chart.boxes.push_back({step, name});
        return known->second;
    };
    chart.boxes.push_back({start, "start"});
    std::istringstream text(rules);
    for (std::string rule; std::getline(text, rule, ';');) {
        std::string from;
        std::string event;
        std::string to;
        if (!(std::istringstream(rule) >> from >> event >> to)) continue;
        if (initial.empty() && from != "*") initial = from;
        chart.arrows.push_back({box_called(from), box_called(to), event});
    }
    chart.arrows.push_back({0, box_called(initial)});
    return chart;
}

}  // namespace

std::vector<nlohmann::json> Insides::note(const Trace& trace, const Wiring& wiring) {
    using Kind = Trace::Kind;
    const std::size_t box = wiring.box_of(trace.component);
    if (trace.kind == Kind::component && (trace.detail == "group" || trace.detail == "machine")) {
        Watched& watched = watched_[box];
        watched.component = trace.component;
        watched.is_group = trace.detail == "group";
        if (!watched.is_group) add_chart(box, trace.component);
        newcomers_.insert(box);
    }
    // A group's first members have their boxes only when the whole level has been told of.
    if (trace.kind == Kind::component || trace.kind == Kind::node || trace.kind == Kind::link)
        return {};
    for (const std::size_t number : std::exchange(newcomers_, {})) look_at(number, wiring);

    if (trace.kind == Kind::restore || trace.kind == Kind::reload) {
        is_replaced_ = true;
    } else if (trace.kind == Kind::settled && std::exchange(is_replaced_, false)) {
        for (const auto& [number, watched] : watched_) look_at(number, wiring);
    } else if (const auto watched = watched_.find(box); watched != watched_.end()) {
        if (watched->second.is_group) {
            if (trace.channel == "count") look_at_group(box, watched->second, wiring);
        } else if (trace.kind == Kind::emission && tells_state(trace.channel)) {
            changes_.push_back({{"machine", box},
                                {"track", trace.channel},
                                {"state", printable(trace.payload.value_or(""))}});
        }
    }
    return std::exchange(changes_, {});
}

void Insides::add_chart(std::size_t box, Component machine) {
    const std::string file = probe_.file(machine, "file");
    const std::string rules = probe_.property(machine, "rules").value_or("");
    const std::string initial = probe_.property(machine, "initial").value_or("");
    if (file.empty() && rules.empty()) return;
    const auto [known, is_new] = chart_numbers_.try_emplace({file, rules, initial}, charts.size());
    chart_of_box[box] = known->second;
    if (!is_new) return;
    // The load has reported the file's faults already.
    const auto ignore = [](const Diagnostic& /*fault*/) {};
    charts.push_back(file.empty() ? chart_of_rules(rules, initial)
                                  : read_data_file(file, setup_, ignore).value_or(stock::Chart()));
}

void Insides::look_at(std::size_t box, const Wiring& wiring) {
    Watched& watched = watched_.at(box);
    if (watched.is_group) return look_at_group(box, watched, wiring);
    for (const Overlay::Channel& output : Overlay(scene_).describe(watched.component).outputs) {
        if (!output.payload || !tells_state(output.name)) continue;
        changes_.push_back(
            {{"machine", box}, {"track", output.name}, {"state", printable(*output.payload)}});
    }
}

void Insides::look_at_group(std::size_t box, Watched& group, const Wiring& wiring) {
    std::vector<Component> found = probe_.members_of(group.component);
    // A member whose own trace is still to come has no box yet, and is noted at a later look.
    while (!found.empty() && wiring.box_of(found.back()) == Wiring::none) found.pop_back();
    const std::vector<Component> before = std::exchange(group.members, std::move(found));
    const std::vector<Component>& now = group.members;
    // Members keep their order, so only those between the equal ends can have come or gone.
    const auto [first_before, first_now] = std::ranges::mismatch(before, now);
    const auto [last_before, last_now] =
        std::mismatch(before.rbegin(), std::make_reverse_iterator(first_before), now.rbegin(),
                      std::make_reverse_iterator(first_now));
    std::map<std::size_t, int> gains;
    for (const Component left : std::span(first_before, last_before.base()))
        --gains[wiring.box_of(left)];
    for (const Component joined : std::span(first_now, last_now.base()))
        ++gains[wiring.box_of(joined)];
    for (const auto& [member, gain] : gains) {
        if (gain == 0 || member == Wiring::none) continue;
        members.insert(member);
        changes_.push_back({{"group", box}, {"member", member}, {"isIn", gain > 0}});
    }
}

}  // namespace lw::cli
