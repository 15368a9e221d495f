// The naive interpreter's steps, time and queue.

#include "interpreter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lw::test::model {
namespace {

constexpr std::int64_t second = 1'000'000'000;

}  // namespace

Interpreter::Interpreter(const std::vector<std::string>& names,
                         std::map<std::string, std::string> ids, std::size_t budget)
    : ids_(std::move(ids)), budget_(budget) {
    for (const auto& [name, id] : ids_) names_[id] = name;
    for (const std::string& name : names) {
        make({name});
        open_ports(0);
    }
    settle();
}

std::vector<std::string> Interpreter::take(const Step& step) {
    waves_ = starting_level_ = 0;
    emissions_ = 0;
    begin_wave();
    Event* together = nullptr;
    switch (step.kind) {
        case Step::Kind::emit:
            for (const auto& [name, channel, payload] : step.emissions) {
                if (components_.at(name).is_alive)
                    emit({name, channel}, payload_of(payload), together);
            }
            break;
        case Step::Kind::send:
            receive({step.emissions[0].component, step.emissions[0].channel},
                    payload_of(step.emissions[0].payload));
            break;
        case Step::Kind::destroy: destroy(step.emissions[0].component); break;
        case Step::Kind::unload: unload(step.level); break;
        case Step::Kind::load: load(step); break;
        case Step::Kind::wait:
        case Step::Kind::tick:
            for (const double seconds : step.ticks()) tick(seconds);
            break;
    }
    settle();
    return std::exchange(log_, {});
}

void Interpreter::load(const Step& step) {
    ++levels_;
    std::vector<std::string> names = step.components;
    for (const Script& script : step.scripts) {
        if (!script.instance.empty()) names.push_back(script.instance);
    }
    // The start-up comes before anything that making the components causes.
    for (const std::string& name : names) components_.at(name).is_alive = true;
    for (const Script& script : step.scripts) add_script(script);
    queue_.push_back({.kind = Event::Kind::arrivals, .starting_level = levels_});
    make(names);
}

void Interpreter::add_script(const Script& script) {
    auto& nodes = scripts_.emplace_back();
    for (const Term& term : script.terms) nodes.push_back({term, levels_, script.instance});
    const auto is_written = [](const Node* side, const char* op) {
        return side->term.op == op && !side->term.is_variable;
    };
    for (Node& node : nodes) {
        const Term& term = node.term;
        node.is_source = term.op == ".";
        for (const std::size_t operand : term.operands) {
            node.operands.push_back(&nodes[operand]);
            nodes[operand].readers.push_back(&node);
        }
        if ((node.is_source || term.op == "<-") && is_written(node.operands[0], "@") &&
            is_written(node.operands[1], "const")) {
            node.is_named = node.operands[0]->is_named = true;
        }
        if (term.op == "const" || (term.op == "@" && components_.at(term.text).is_alive)) {
            queue_.push_back({.kind = Event::Kind::constant,
                              .starting_level = levels_,
                              .origin = &node,
                              .payload = term.op == "@" ? ids_.at(term.text) : term.text});
        }
    }
}

void Interpreter::unload(int level) {
    remove_scripts(level, "");
    std::map<int, std::string> by_birth;
    for (const auto& [name, component] : components_) {
        if (component.level == level) by_birth[component.birth] = name;
    }
    for (const auto& [birth, name] : by_birth) destroy(name);
}

/// With no instance, all those of the level.
void Interpreter::remove_scripts(int level, const std::string& instance) {
    const auto goes = [&](const Node& node) {
        return node.level == level && (instance.empty() || node.instance == instance);
    };
    std::erase_if(timers_, [&](const Timer& timer) { return goes(*timer.event.origin); });
    for (auto& nodes : scripts_) {
        if (!nodes.empty() && goes(nodes.front())) nodes.clear();
    }
}

void Interpreter::tick(double seconds) {
    const double exact = seconds * 1e9 + carry_;
    const double length = std::floor(exact + 0.5);
    carry_ = exact - length;
    if (length != std::round(seconds * 1e9)) ++met_[Rule::tick_carries];

    const std::int64_t end = now_ + static_cast<std::int64_t>(length);
    std::int64_t end_of_second = now_ + second;
    std::size_t in_earlier_seconds = emissions_ = 0;
    for (Timer& timer : timers_) {
        if (std::exchange(timer.waits_for_tick, false)) timer.due = now_;
    }
    while (true) {
        auto next = timers_.end();
        for (auto timer = timers_.begin(); timer != timers_.end(); ++timer) {
            const bool is_due = !timer->waits_for_tick && timer->due <= end;
            if (is_due && (next == timers_.end() || timer->due < next->due)) next = timer;
        }
        if (next == timers_.end()) break;
        now_ = next->due;
        for (; end_of_second < now_; end_of_second += second)
            in_earlier_seconds += std::exchange(emissions_, 0);
        queue_.push_back(next->event);
        timers_.erase(next);
        settle();
    }
    if (in_earlier_seconds > budget_) ++met_[Rule::budget_renewed];
    now_ = end;
}

void Interpreter::settle() {
    while (!queue_.empty()) {
        // That one hears of deliveries until it is done.
        if (queue_.front().kind == Event::Kind::newcomer) {
            catch_up_member();
            queue_.pop_front();
            continue;
        }
        const Event event = queue_.front();
        queue_.pop_front();
        take_turn(event);
    }
}

void Interpreter::take_turn(const Event& event) {
    starting_level_ = event.starting_level;
    if (event.kind == Event::Kind::started) return open_ports(event.starting_level);
    if (event.kind != Event::Kind::arrivals) return wave(event);
    link_arrivals(event.starting_level);
    queue_.push_back({.kind = Event::Kind::started, .starting_level = event.starting_level});
}

void Interpreter::emit(const Channel& output, const std::string& payload, Event*& together) {
    if (is_state(output)) {
        std::string& state = components_.at(output.first).states.at(output.second);
        if (std::exchange(state, payload) == payload) return;
    }
    if (payload.size() > longest_text || ++emissions_ > budget_) throw OutOfHand{};
    const auto is_same = [&](const auto& emission) { return emission.first == output; };
    if (together != nullptr && std::ranges::any_of(together->emissions, is_same)) {
        ++met_[Rule::event_repeats];
        together = nullptr;
    }
    if (together == nullptr)
        together = &queue_.emplace_back(Event{.starting_level = starting_level_});
    together->emissions.emplace_back(output, payload);
}

void Interpreter::emit(const Channel& output, const std::string& payload) {
    Event* alone = nullptr;
    emit(output, payload, alone);
}

std::string Interpreter::payload_of(const std::string& written) const {
    return written.starts_with('@') ? ids_.at(written.substr(1)) : written;
}

}  // namespace lw::test::model
