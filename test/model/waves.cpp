// The naive interpreter's waves and operators.

#include <algorithm>
#include <cmath>
#include <utility>

#include "arithmetic.hpp"
#include "interpreter.hpp"

namespace lw::test::model {

void Interpreter::begin_wave() {
    if (++waves_ > most_waves) throw OutOfHand{};
    port_waves_.clear();
}

void Interpreter::wave(const Event& event) {
    begin_wave();
    listeners_.clear();
    for (const auto& [output, payload] : event.emissions) {
        Component& component = components_.at(output.first);
        if (event.kind == Event::Kind::wave && is_state(output))
            component.heard[output.second] = payload;
        listeners_[output.first] = component.groups;
    }
    std::vector<Node*> emitted;
    for (auto& nodes : scripts_) {
        for (Node& node : nodes) {
            update(node, event);
            node.is_stirred = false;
            if (!node.emitted) continue;
            if (node.value && node.value->size() > longest_text) throw OutOfHand{};
            for (Node* reader : node.readers) reader->is_stirred = true;
            emitted.push_back(&node);
        }
    }
    for (const auto& [pipe, payload] : std::exchange(deliveries_, {})) deliver(*pipe, payload);
    for (Node* node : emitted) {
        node->emitted = false;
        if (std::exchange(node->is_pulse, false)) node->value.reset();
    }
    forward(event.emissions);
}

void Interpreter::deliver(Node& pipe, const std::string& payload) {
    delivering_ = &pipe;
    if (is_linked(pipe)) receive(*pipe.link, payload);
    delivering_ = nullptr;
}

void Interpreter::update(Node& node, const Event& event) {
    if (&node == event.origin) {
        node.value = event.payload;
        node.emitted = true;
        node.is_pulse = node.term.op == "delay";
        return;
    }
    if (node.is_source) return update_source(node, event);
    if (!node.is_stirred) return;
    if (node.term.op == "<-") return update_pipe(node);
    if (node.term.op == "delay") return update_delay(node);
    update_operator(node, event);
}

void Interpreter::update_operator(Node& node, const Event& event) {
    const auto& in = node.operands;
    const auto emit_if = [&](bool condition, Maybe value, bool is_pulse = false) {
        if (!condition) return;
        node.value = std::move(value);
        node.emitted = true;
        node.is_pulse = is_pulse;
    };
    const std::string& op = node.term.op;
    const Maybe& x = in[0]->value;
    const bool x_fires = in[0]->emitted && x;

    if (op == "?") return emit_if(true, x ? in[x->empty() ? 2 : 1]->value : Maybe());
    if (op == "valid") return emit_if(true, truth(x.has_value()));
    if (op == "default") return emit_if(true, x ? x : in[1]->value);
    if (op == "[") return emit_if(true, x, true);
    if (op == "{" || op == "<>") return emit_if(x != node.value, x);
    if (op == "skip_invalid") return emit_if(x_fires, x);
    if (op == "once") return emit_if(x_fires && !node.value, x);
    if (op == "on") return emit_if(x_fires && in[1]->value, in[1]->value, true);
    if (op == "when") return emit_if(x_fires && !in[1]->value.value_or("").empty(), x, true);
    if (op == "rise") return emit_if(x && rises(node, *x, event), "1", true);
    emit_if(true, compute(node));
}

bool Interpreter::rises(Node& node, const std::string& value, const Event& event) {
    const bool is_silent =
        event.kind == Event::Kind::catch_up || event.starting_level == node.level;
    const bool was_true = std::exchange(node.was_true, !value.empty());
    return node.was_true && !was_true && !is_silent;
}

void Interpreter::update_source(Node& node, const Event& event) {
    const auto& in = node.operands;
    if (node.is_stirred &&
        (node.sides != std::pair(in[0]->value, in[1]->value) || has_come_back(node))) {
        node.sides = {in[0]->value, in[1]->value};
        if (event.kind == Event::Kind::constant) return link_silently(node);
        link(node);
        const bool was_blank = !std::exchange(node.value, {});
        if (node.link && is_state(*node.link)) {
            const Component& component = components_.at(node.link->first);
            node.value = component.heard.at(node.link->second);
            const bool is_behind = node.value != component.states.at(node.link->second);
            ++met_[is_behind ? Rule::link_is_behind_queue : Rule::link_takes_state];
        } else if (!was_blank) {
            ++met_[Rule::link_turns_blank];
        }
        node.emitted = node.value || !was_blank;
        return;
    }
    if (event.kind == Event::Kind::catch_up && node.value) return;
    for (const auto& [output, payload] : event.emissions) {
        // What a component has emitted arrives even if that has been destroyed since.
        if (node.link != output || node.life != components_.at(output.first).life) continue;
        node.value = payload;
        node.emitted = true;
    }
}

void Interpreter::update_pipe(Node& node) {
    const auto& in = node.operands;
    if (in[0]->emitted || in[1]->emitted) {
        node.sides = {in[0]->value, in[1]->value};
        node.is_ready |= in[0]->value && in[1]->value;
        link(node);
    }
    if (in[2]->emitted && in[2]->value) node.held = in[2]->value;
    if (node.is_ready && node.held) deliveries_.emplace_back(&node, *std::exchange(node.held, {}));
}

void Interpreter::update_delay(Node& node) {
    const auto& in = node.operands;
    if (in.size() == 3 && in[2]->emitted && !in[2]->value.value_or("").empty()) {
        node.held.reset();
        const auto is_own = [&](const Timer& timer) { return timer.event.origin == &node; };
        if (std::erase_if(timers_, is_own) != 0) ++met_[Rule::delay_is_cancelled];
    }
    if (in[0]->emitted && in[0]->value) node.held = in[0]->value;
    node.is_ready |= in[1]->value.has_value();
    if (!node.is_ready) return;
    const Maybe payload = std::exchange(node.held, {});
    if (!payload || !in[1]->value) return;
    const auto seconds = to_number(*in[1]->value);
    if (!seconds) {
        faulty_.insert(&node);
    } else if (*seconds < 1e6) {
        const std::int64_t duration = std::llround(std::fmax(*seconds, 0) * 1e9);
        timers_.push_back({now_ + duration, duration == 0, {.origin = &node, .payload = *payload}});
    }
}

Interpreter::Maybe Interpreter::compute(const Node& node) {
    std::vector<std::string> texts;
    for (const Node* input : node.operands) {
        if (!input->value) return std::nullopt;
        texts.push_back(*input->value);
    }
    if (Maybe result = on_texts(node.term.op, texts)) return result;
    Maybe result = calculate(node.term.op, std::move(texts));
    if (!result) faulty_.insert(&node);
    return result;
}

Interpreter::Maybe Interpreter::calculate(const std::string& op, std::vector<std::string> texts) {
    if (takes_vectors(op)) {
        Maybe result = on_vectors(op, texts);
        if (result) ++met_[Rule::vector_is_read];
        return result;
    }
    const bool has_decimals = op == "round" && texts.size() == 2;
    texts.resize(3);
    const auto a = to_number(texts[0]);
    const auto b = to_number(texts[1]);
    const auto c = to_number(texts[2]);
    if (!a || !b || !c) return std::nullopt;
    if (!has_decimals) return on_numbers(op, *a, *b, *c);
    Maybe result = rounded(*a, *b);
    if (*b >= 1 && result != to_text(*a)) ++met_[Rule::decimals_are_dropped];
    return result;
}

}  // namespace lw::test::model
