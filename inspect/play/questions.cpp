#include "questions.hpp"

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "explain/why.hpp"
#include "explain/wording.hpp"

namespace lw::detail {

namespace {

std::string_view verb_for(const Step::Subject& subject) {
    return subject.is_input ? "received" : "emitted";
}

}  // namespace

Questions::Questions(SceneCore& scene, Cast& cast)
    : scene_(scene), cast_(cast), traffic_(scene.runtime.components, scene.lifecycle) {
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

std::optional<std::string> Questions::last_payload(const Step::Subject& subject) {
    const ComponentIndex component = cast_.with_channel(subject);
    if (const auto* passed = traffic_.last(cast_.component(subject.component), subject))
        return passed->payload;
    if (component == 0 || subject.is_input) return std::nullopt;
    const Value state = scene_.runtime.world.outputs[cast_.output_of(component, subject)].state();
    return state.is_blank() ? std::nullopt : std::optional(scene_.runtime.texts.string(state));
}

std::string Questions::say_silent(const Step::Subject& subject) const {
    return fmt::format(fmt::runtime(has_been_restored_ ? "has not {} anything since the restore"
                                                       : "has never {} anything"),
                       verb_for(subject));
}

/// As in a script, `==` and `!=` compare text, and the others numbers.
bool Questions::is_met(const Step& step, Payload found) {
    const Step::Subject& subject = step.subjects.front();
    const Payload wanted = cast_.payload_of(subject);
    if (step.comparison == "==" || step.comparison == "!=")
        return (found == wanted) == (step.comparison == "==");
    const auto limit = wanted.number();
    if (!limit) {
        cast_.fail(code::bad_step, subject.payload.span,
                   fmt::format("`{}` needs a number", step.comparison));
    }
    const auto number = found.number();
    if (!number || number == limit) return number && step.comparison.ends_with('=');
    return (number < limit) == step.comparison.starts_with('<');
}

void Questions::expect(const Step& step) {
    const Step::Subject& subject = step.subjects.front();
    const Payload wanted = cast_.payload_of(subject);
    const std::optional<std::string> last = last_payload(subject);
    const std::string channel = ticked(channel_as_written(subject));
    const auto spelt = [&](Payload payload) {
        const std::string text = spell_payload(scene_.runtime.components, payload);
        return text.starts_with('@') ? ticked(text) : text;
    };

    if (step.kind == Step::Kind::expect_quiet) {
        const auto* passed = traffic_.last(cast_.component(subject.component), subject);
        if (passed == nullptr || passed->step != traffic_.step) return;
        cast_.fail(code::failed_expectation, step.span,
                   fmt::format("expected {} to be quiet, but it {} {}", channel, verb_for(subject),
                               spelt(passed->payload)));
    }
    if (last && is_met(step, *last)) return;
    const std::string found =
        last ? fmt::format("last {} {}", verb_for(subject), spelt(*last)) : say_silent(subject);
    cast_.fail(code::failed_expectation, step.span,
               fmt::format("expected {}{} at {}, but it {}",
                           step.comparison == "==" ? "" : step.comparison + ' ', spelt(wanted),
                           channel, found));
}

std::string Questions::print(const Step::Subject& subject) {
    const std::optional<std::string> last = last_payload(subject);
    return fmt::format(
        "{} {}\n", channel_as_written(subject),
        last ? "is " + spell_payload(scene_.runtime.components, *last) : say_silent(subject));
}

std::string Questions::why(const Step::Subject& subject) {
    const ComponentIndex component = cast_.with_channel(subject);
    const std::string preface = has_been_restored_ ? "Since the last restore:\n" : "";
    return preface +
           explain(*history_, scene_.runtime.scripts, cast_.component(subject.component), component,
                   subject.is_input ? Direction::input : Direction::output, subject.channel.text) +
           (component != 0 ? "" : why_absent(subject));
}

std::string Questions::why_absent(const Step::Subject& subject) {
    return is_streamed_out(scene_.library,
                           tagged_of(cast_.component(subject.component).id()).bits())
               ? "The component's level is streamed out.\n"
               : "The component has been destroyed or unloaded.\n";
}

}  // namespace lw::detail
