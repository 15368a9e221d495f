#include "conversation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <levelwire/spelling.hpp>

namespace lw::dialogue {
namespace {

/// Beyond passing each node once.
constexpr std::size_t spare_instant_nodes = 256;
/// A line sets all the states, and a choice takes about as long as an emission.
constexpr std::uint64_t steps_a_line = own_outputs.size() * kit::Workload::steps_an_emission;
constexpr std::uint64_t steps_a_choice = kit::Workload::steps_an_emission;
constexpr std::uint64_t steps_a_branch = 4;

}  // namespace

void Conversation::start() {
    if (at_ != nullptr) variables_.clear();
    move_to(tree_->start);
}

void Conversation::stop() {
    if (at_ != nullptr) end(nullptr);
}

void Conversation::advance() {
    if (is_at(Node::Type::text) || (is_at(Node::Type::choice) && offered_.empty()))
        move_to(at_->next);
}

void Conversation::wake() { owes_end_ ? end(nullptr) : advance(); }

void Conversation::choose(std::int64_t index) {
    if (index < 0 || index >= std::ssize(offered_)) {
        return scene_.warn(fmt::format("{} has no choice {} on offer; it has {}, counted from 0",
                                       kit::called(scene_, self_), index, offered_.size()));
    }
    const std::size_t chosen = offered_[static_cast<std::size_t>(index)];
    visited_.add(*at_, at_->choices[chosen]);
    move_to(at_->choices[chosen].next);
}

void Conversation::set(std::string_view assignment) {
    const std::size_t sign = assignment.find('=');
    if (sign == 0 || sign == std::string_view::npos) {
        return scene_.warn(
            fmt::format("`set` takes `name=value`, but got {}", kit::ticked(assignment)));
    }
    variables_[std::string(assignment.substr(0, sign))] = assignment.substr(sign + 1);
    update_choices();
}

void Conversation::learn(std::string_view condition, bool holds) {
    facts_.learn(condition, holds);
    update_choices();
}

void Conversation::update_choices() {
    if (!is_at(Node::Type::choice) || !admit(*at_)) return;
    answers_.clear();
    show(at_);
}

void Conversation::go_on() {
    if (calls_due_ > 0 && --calls_due_ > 0) return;
    if (is_at(Node::Type::event)) enter(tree_->find(at_->next));
    if (all_.workload.settle(self_) && calls_due_ == 0) call_when_settled();
}

void Conversation::call_when_settled() {
    ++calls_due_;
    scene_.call_when_settled(self_);
}

bool Conversation::admit(const Node& node) {
    kit::Workload& workload = all_.workload;
    if (workload.needs_settling(self_)) call_when_settled();
    const auto verdict = workload.admit(share_);
    if (verdict == kit::Workload::Verdict::go_on) {
        workload.charge(share_, steps_a_line);
        return true;
    }
    if (verdict == kit::Workload::Verdict::stop) {
        report_stop(node, workload.reason(),
                    "look for a loop of pipes, or of lines with a very short `displayDuration`");
    }
    // If it said `ended` again, a pipe from there to `start` would keep the loop going.
    stop();
    return false;
}

void Conversation::report_stop(const Node& node, const std::string& what, const std::string& hint) {
    scene_.report(
        kit::diagnostic_at(kit::stopped, tree_->file, tree_->spots[&node - tree_->nodes.data()],
                           fmt::format("{} went round and round through {}, and {}",
                                       kit::called(scene_, self_), kit::ticked(node.id), what),
                           hint));
}

bool Conversation::holds(std::string_view condition) const {
    if (condition.empty()) return true;
    const auto [name, parameter] = kit::Facts::split(condition);
    const auto variable = variables_.find(name);
    if (variable == variables_.end()) return facts_.holds(condition, self_);
    // A script's truth is 1.
    return parameter.empty() ? variable->second == "true" || variable->second == "1"
                             : variable->second == parameter;
}

bool Conversation::is_on_offer(const stock::DialogueChoice& choice) {
    const std::string& condition = choice.condition;
    if (condition.empty() || variables_.contains(kit::Facts::split(condition).first) ||
        !facts_.is_evaluated(condition)) {
        return holds(condition);
    }
    if (const auto known = answers_.find(condition); known != answers_.end()) return known->second;
    const bool answer = holds(condition);
    return answers_[condition] = answer;
}

std::string Conversation::translated(const std::string& key, const std::string& text) const {
    const auto& localize = all_.options.localize;
    return key.empty() || !localize ? text : localize(key).value_or(text);
}

void Conversation::move_to(std::string_view id) {
    instant_nodes_ = 0;
    enter(tree_->find(id));
}

void Conversation::enter(const Node* node) {
    if (node != nullptr && !admit(*node)) return;
    answers_.clear();
    scene_.cancel_alarm(self_);
    owes_end_ = false;
    offered_.clear();
    while (node != nullptr &&
           (node->type == Node::Type::branch || node->type == Node::Type::event)) {
        if (++instant_nodes_ > tree_->nodes.size() + spare_instant_nodes) {
            report_stop(*node, "was stopped", "a loop needs a text or a choice in it");
            return end(nullptr);
        }
        if (node->type == Node::Type::branch) {
            all_.workload.charge(share_, steps_a_branch);
            node = tree_->find(holds(node->condition) ? node->next : node->otherwise);
            continue;
        }
        at_ = node;
        scene_.emit(self_, all_.active, true);
        scene_.emit(self_, node->event, node->data);
        // So that a branch after it sees what it has done.
        return call_when_settled();
    }
    if (node == nullptr || node->type == Node::Type::end) return end(node);
    at_ = node;
    if (node->type == Node::Type::text && node->seconds > 0) scene_.set_alarm(self_, node->seconds);
    show(node, true);
}

void Conversation::end(const Node* farewell) {
    scene_.cancel_alarm(self_);
    at_ = nullptr;
    owes_end_ = false;
    variables_.clear();
    answers_.clear();
    scene_.emit_together([&] {
        show(farewell, true);
        scene_.emit(self_, all_.ended, tree_->id.empty() ? "1" : tree_->id);
    });
}

void Conversation::offer_choices() {
    std::vector<std::size_t> offered;
    std::string texts;
    std::string marks;
    const Node* const node = at_;
    for (std::size_t at = 0; at_ == node && is_at(Node::Type::choice) && at < node->choices.size();
         ++at) {
        const stock::DialogueChoice& choice = node->choices[at];
        const bool is_visited = visited_.contains(*node, choice);
        all_.workload.charge(share_, steps_a_choice);
        if (!is_on_offer(choice)) continue;
        std::string text = translated(choice.localization_key, choice.text);
        std::ranges::replace(text, '\n', ' ');
        texts += (offered.empty() ? "" : "\n") + text;
        marks += is_visited ? '1' : '0';
        offered.push_back(at);
    }
    // An evaluator may have sent to this very dialogue.
    if (at_ != node) return;
    offered_ = std::move(offered);
    scene_.emit(self_, all_.choices, texts);
    scene_.emit(self_, all_.choice_count, offered_.size());
    scene_.emit(self_, all_.visited, marks);
}

void Conversation::show(const Node* node, bool is_said) {
    const Node nothing;
    const Node& shown = node != nullptr ? *node : nothing;
    scene_.emit_together([&] {
        scene_.emit(self_, all_.active, at_ != nullptr);
        scene_.emit(self_, all_.node, at_ != nullptr ? at_->id : "");
        scene_.emit(self_, all_.speaker, shown.speaker);
        const std::string text = translated(shown.localization_key, shown.text);
        scene_.emit(self_, all_.text, text);
        scene_.emit(self_, all_.voice_clip, shown.voice_clip);
        scene_.emit(self_, all_.animation, shown.animation);
        scene_.emit(self_, all_.camera, shown.camera);
        if (is_said && !text.empty() && !tree_->events.contains(line_output))
            scene_.emit(self_, all_.line, text);
        offer_choices();
    });
}

void Conversation::save(SavedData& data) const {
    facts_.save(data);
    if (owes_end_) data.put("owes_end", true);
    if (at_ != nullptr) {
        data.put("node", at_->id);
        data.put("is_timed", at_->type == Node::Type::text && at_->seconds > 0);
    }
    for (const auto& [name, value] : variables_)
        data.put("variable", fmt::format("{}={}", name, value));
    visited_.save(*tree_, data);
    for (const auto& [condition, answer] : answers_)
        data.put(answer ? "granted" : "denied", condition);
}

/// The file may have been edited, or the language changed, so what is shown is worked out anew.
void Conversation::restore(const SavedData& data) {
    at_ = nullptr;
    owes_end_ = data.get<bool>("owes_end").value_or(false);
    facts_.restore(data);
    variables_.clear();
    for (const std::string& assignment : data.list<std::string>("variable")) set(assignment);
    visited_.restore(*tree_, data);
    offered_.clear();
    answers_.clear();
    for (const bool answer : {false, true}) {
        for (const std::string& condition : data.list<std::string>(answer ? "granted" : "denied"))
            answers_[condition] = answer;
    }
    calls_due_ = 0;
    all_.workload.reset();

    const auto id = data.get<std::string>("node");
    if (!id) return;
    at_ = tree_->find(*id);
    if (!is_at(Node::Type::text) && !is_at(Node::Type::choice)) {
        data.report_lost("a conversation at the node " + spell_text(*id));
        end(nullptr);
        owes_end_ = true;
        return scene_.set_alarm(self_, 0);
    }
    const bool is_timed = is_at(Node::Type::text) && at_->seconds > 0;
    if (!is_timed) scene_.cancel_alarm(self_);
    if (is_timed && !data.get<bool>("is_timed").value_or(false))
        scene_.set_alarm(self_, at_->seconds);
    show(at_);
}

}  // namespace lw::dialogue
