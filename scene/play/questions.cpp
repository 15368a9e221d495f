#include "questions.hpp"

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "explain/why.hpp"
#include "explain/wording.hpp"

namespace lw::detail {

Questions::Questions(SceneCore& scene, Cast& cast)
    : scene_(scene), cast_(cast), traffic_(scene.texts) {
    scene_.add_observer(traffic_);
    traffic_.on_restore = [this] {
        if (history_) history_->forget_channels();
        has_been_restored_ = true;
    };
}

Questions::~Questions() {
    scene_.remove_observer(traffic_);
    if (history_) scene_.router.courier().remove_witness(*history_);
}

void Questions::keep_history() {
    if (!history_) scene_.add_witness(history_.emplace(scene_.registry));
}

void Questions::expect(const Step& step) {
    const Step::Subject& subject = step.subjects.front();
    const Payload wanted = cast_.payload_of(subject);
    ComponentRecord* record = cast_.with_channel(subject);
    const auto* passed = traffic_.last(cast_.component(subject.component), subject);
    const std::string channel =
        ticked(spell_name(subject.component.text) + (subject.is_input ? "::" : ".") +
               spell_channel(subject.channel.text));
    const char* verb = subject.is_input ? "received" : "emitted";
    const auto spelt = [&](Tagged payload) {
        const std::string text = spell_payload(scene_.registry, payload);
        return text.starts_with('@') ? ticked(text) : text;
    };
    Value last = passed != nullptr ? passed->payload : Value();

    if (step.kind == Step::Kind::expect_quiet) {
        if (passed == nullptr || passed->step != traffic_.step) return;
        cast_.fail(code::failed_expectation, step.span,
                   fmt::format("expected {} to be quiet, but it {} {}", channel, verb,
                               spelt(last.tagged())));
    }
    // A state's first payload has never passed.
    if (last.is_blank() && record != nullptr && !subject.is_input)
        last = Value::share(record->find_output(subject.channel.text)->state());
    if (!last.is_blank() && Payload(last.tagged()) == wanted) return;
    const std::string found =
        last.is_blank() ? fmt::format(fmt::runtime(has_been_restored_
                                                       ? "it has not {} anything since the restore"
                                                       : "it has never {} anything"),
                                      verb)
                        : fmt::format("it last {} {}", verb, spelt(last.tagged()));
    cast_.fail(code::failed_expectation, step.span,
               fmt::format("expected {} at {}, but {}", spelt(tagged_of(wanted)), channel, found));
}

std::string Questions::why(const Step::Subject& subject) {
    const ComponentRecord* record = cast_.with_channel(subject);
    const std::string preface = has_been_restored_ ? "Since the last restore:\n" : "";
    return preface + explain(*history_, scene_.router.loader().scripts(),
                             cast_.component(subject.component), record,
                             subject.is_input ? Direction::input : Direction::output,
                             subject.channel.text);
}

}  // namespace lw::detail
