#pragma once

#include "kit/facts.hpp"
#include "kit/workload.hpp"
#include "tree.hpp"
#include "visits.hpp"

namespace lw::dialogue {

/// What the dialogues of one scene share.
struct Dialogues {
    Scene& scene;
    stock::DialogueOptions options;
    std::map<std::string, std::shared_ptr<const Tree>, std::less<>> trees = {};
    kit::Workload workload{scene};

    Output<bool> active = {};
    Output<std::string> node = {};
    Output<std::string> speaker = {};
    Output<std::string> text = {};
    Output<std::string> choices = {};
    Output<std::size_t> choice_count = {};
    Output<std::string> visited = {};
    Output<std::string> voice_clip = {};
    Output<std::string> animation = {};
    Output<std::string> camera = {};
    Output<std::string> ended = {};
    Output<std::string> line = {};
};

/// One component's way through a tree.
class Conversation {
public:
    /// `tree` is null only if the load is failing.
    Conversation(Dialogues& all, Component self, std::shared_ptr<const Tree> tree)
        : all_(all),
          scene_(all.scene),
          self_(self),
          tree_(std::move(tree)),
          facts_(all.options.evaluators) {}

    void start();
    void stop();
    void advance();
    void choose(std::int64_t index);
    void set(std::string_view assignment);
    void learn(std::string_view condition, bool holds);
    /// Once an event has had its effects.
    void go_on();
    void wake();

    void save(SavedData& data) const;
    void restore(const SavedData& data);

private:
    [[nodiscard]] bool is_at(Node::Type type) const { return at_ != nullptr && at_->type == type; }
    [[nodiscard]] bool holds(std::string_view condition) const;
    [[nodiscard]] std::string translated(const std::string& key, const std::string& text) const;

    /// Counts a turn that leads to `node`. False if there have been too many, which ends it.
    bool admit(const Node& node);
    void report_stop(const Node& node, const std::string& what, const std::string& hint);
    void call_when_settled();
    /// As `holds`, but it keeps an evaluator's answer in `answers_`.
    bool is_on_offer(const stock::DialogueChoice& choice);
    void update_choices();
    void move_to(std::string_view id);
    void enter(const Node* node);
    void end(const Node* farewell);
    void offer_choices();
    /// `is_said` is false if the node is only shown again, as when its choices have changed.
    void show(const Node* node, bool is_said = false);

    Dialogues& all_;
    Scene& scene_;
    Component self_;
    std::shared_ptr<const Tree> tree_;
    kit::Facts facts_;

    const Node* at_ = nullptr;  ///< Null unless it is active.
    bool owes_end_ = false;     ///< An edit has ended it, and no event leaves a restore.
    std::vector<std::size_t> offered_;
    /// What evaluators have said of the choices at hand. The engine may say otherwise by the time
    /// of a restore, which must still offer the same.
    std::map<std::string, bool> answers_;
    kit::Workload::Share share_;
    std::map<std::string, std::string, std::less<>> variables_;
    Visits visited_;
    std::size_t instant_nodes_ = 0;  ///< Since the last that waited.
    std::size_t calls_due_ = 0;      ///< Of `go_on`. Only the last is for the node at hand.
};

}  // namespace lw::dialogue
