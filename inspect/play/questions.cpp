#include "questions.hpp"

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "explain/why.hpp"
#include "explain/wording.hpp"

namespace lw::detail {

Questions::Questions(SceneCore& scene, Cast& cast)
    : scene_(scene), cast_(cast), traffic_(scene.runtime.components) {
    scene_.observers.add(traffic_);
    traffic_.on_restore = [this] {
        if (history_) history_->forget_channels();
        has_been_restored_ = true;
    };
    traffic_.on_freed = [this](Component gone) {
        const Component forgotten = gone_.add(gone);
        if (!forgotten || cast_.knows(forgotten) ||
            scene_.runtime.components.find_id(tagged_of(forgotten.id()).bits()) != 0)
            return;
        traffic_.forget(forgotten);
        if (history_) history_->forget(forgotten);
    };
}

Questions::~Questions() {
    scene_.observers.remove(traffic_);
    if (history_) scene_.runtime.dispatcher.remove_observer(*history_);
}

void Questions::keep_history() {
    if (!history_)
        scene_.runtime.dispatcher.add_observer(history_.emplace(scene_.runtime.components));
}

void Questions::expect(const Step& step) {
    const Step::Subject& subject = step.subjects.front();
    const Payload wanted = cast_.payload_of(subject);
    const ComponentIndex component = cast_.with_channel(subject);
    const auto* passed = traffic_.last(cast_.component(subject.component), subject);
    const std::string channel =
        ticked(spell_name(subject.component.text) + (subject.is_input ? "::" : ".") +
               spell_channel(subject.channel.text));
    const char* verb = subject.is_input ? "received" : "emitted";
    const auto spelt = [&](Payload payload) {
        const std::string text = spell_payload(scene_.runtime.components, payload);
        return text.starts_with('@') ? ticked(text) : text;
    };
    std::optional<std::string> last =
        passed != nullptr ? std::optional(passed->payload) : std::nullopt;

    if (step.kind == Step::Kind::expect_quiet) {
        if (passed == nullptr || passed->step != traffic_.step) return;
        cast_.fail(
            code::failed_expectation, step.span,
            fmt::format("expected {} to be quiet, but it {} {}", channel, verb, spelt(*last)));
    }
    // A state's first payload has never passed.
    if (!last && component != 0 && !subject.is_input) {
        const Value state =
            scene_.runtime.world.outputs[cast_.output_of(component, subject)].state();
        if (!state.is_blank()) last = scene_.runtime.texts.string(state);
    }
    if (last && Payload(*last) == wanted) return;
    const std::string found =
        !last ? fmt::format(
                    fmt::runtime(has_been_restored_ ? "it has not {} anything since the restore"
                                                    : "it has never {} anything"),
                    verb)
              : fmt::format("it last {} {}", verb, spelt(*last));
    cast_.fail(code::failed_expectation, step.span,
               fmt::format("expected {} at {}, but {}", spelt(wanted), channel, found));
}

std::string Questions::why(const Step::Subject& subject) {
    const ComponentIndex component = cast_.with_channel(subject);
    const std::string preface = has_been_restored_ ? "Since the last restore:\n" : "";
    return preface + explain(*history_, scene_.runtime.scripts, cast_.component(subject.component),
                             component, subject.is_input ? Direction::input : Direction::output,
                             subject.channel.text);
}

}  // namespace lw::detail
