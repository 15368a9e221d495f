#include "conversation.hpp"

namespace lw::stock {
namespace {

using dialogue::Conversation;
using dialogue::Dialogues;

std::shared_ptr<const dialogue::Tree> tree_for(const Dialogues& all, const Properties& given) {
    const auto id = given.get<std::string>("tree");
    if (id.empty() == given.get<std::string>("file").empty()) {
        given.refuse("file", "a dialogue has either a `file` or a `tree`");
        return nullptr;
    }
    if (id.empty()) return given.file("file", dialogue::read_tree).value_or(nullptr);
    const auto found = all.trees.find(id);
    if (found != all.trees.end()) return found->second;
    given.refuse("tree", "the engine has no tree " + kit::ticked(id));
    return nullptr;
}

void add_trees(Dialogues& all) {
    for (const DialogueTree& built : std::exchange(all.options.trees, {})) {
        std::vector<Diagnostic> found;
        if (auto tree = dialogue::read_tree(dialogue::as_file(built), found))
            all.trees[built.id] = std::move(tree);
        for (const Diagnostic& diagnostic : found) all.scene.report(diagnostic);
    }
}

}  // namespace

void define_dialogue(Scene& scene, DialogueOptions options) {
    const auto all = std::make_shared<Dialogues>(Dialogues{scene, std::move(options)});
    add_trees(*all);
    auto type = scene.define<Conversation>("dialogue", [all](const Properties& given) {
        auto tree = tree_for(*all, given);
        if (tree != nullptr) {
            for (const std::string& condition : tree->conditions) given.add_input(condition);
            for (const std::string& event : tree->events) given.add_event(event);
        }
        return Conversation(*all, given.self(), std::move(tree));
    });
    type.replayable()
        .describe(
            "Plays a conversation. Each condition in it is an input, and each event an output.")
        .property<std::string>("file", "", "The conversation, as JSON.")
        .property<std::string>("tree", "", "Or one that the engine has built.")
        .input("start", &Conversation::start, "Begins, from the start if it is under way.")
        .input("advance", &Conversation::advance, "Goes on from a text.")
        .input("choose", &Conversation::choose, "Takes a choice on offer, counted from 0.")
        .input("stop", &Conversation::stop, "Ends it.")
        .input("set", &Conversation::set, "`name=value` sets a variable, until the end.")
        .added_inputs(&Conversation::learn)
        .on_alarm(&Conversation::wake)
        .on_settled(&Conversation::go_on)
        .on_save(&Conversation::save)
        .on_restore(&Conversation::restore);

    for (const auto& named : all->options.evaluators) type.evaluator(named.first);

    const auto text_state = [&](std::string_view name, std::string_view description) {
        return type.state<std::string>(name, "", description);
    };
    all->active = type.state<bool>("active", false, "Whether it is under way.");
    all->node = text_state("node", "The ID of the text or choice that it is at.");
    all->speaker = text_state("speaker", "Who is speaking.");
    all->text = text_state("text", "What they say.");
    all->choices = text_state("choices", "Those on offer, one a line.");
    all->choice_count = type.state<std::size_t>("choice_count", 0, "How many are on offer.");
    all->visited =
        text_state("visited", "For each on offer, 1 if it has been taken before, or else 0.");
    all->voice_clip = text_state("voice_clip", "The node's.");
    all->animation = text_state("animation", "The node's.");
    all->camera = text_state("camera", "The node's.");
    all->ended = type.event<std::string>("ended", "The tree's ID, however it has ended.");
    all->line = type.event<std::string>(dialogue::line_output,
                                        "Each text as it is said, even the same one twice.");
}

}  // namespace lw::stock
