#include "cast.hpp"

#include <fmt/format.h>

#include "numbers.hpp"
#include "waiting.hpp"
#include "world/unknown_names.hpp"

namespace lw::detail {

void Cast::mention(const Step& step) {
    for (const Step::Subject& subject : step.subjects) {
        mentioned_.insert(subject.component.text);
        remember(subject.component.text);
        if (!subject.payload_is_name) continue;
        mentioned_.insert(subject.payload.text);
        remember(subject.payload.text);
    }
}

void Cast::greet(ComponentIndex newcomer) {
    const std::string name(scene_.runtime.components.name(newcomer));
    if (mentioned_.contains(name)) remember(name);
}

void Cast::remember(const std::string& name) {
    const Components& components = scene_.runtime.components;
    const ComponentIndex found = components.find_name_or_id(name);
    if (found == 0) return;
    Component& known = known_[name];
    named_.extract(known);
    named_.insert(known = components.handle(found));
}

Component Cast::component(const Step::Word& name) {
    remember(name.text);
    if (!known_.contains(name.text)) {
        scene_.spawner.invent(name.text);
        remember(name.text);
    }
    if (const auto found = known_.find(name.text); found != known_.end()) return found->second;
    report_unknown_name(scene_.runtime.components, name.text, code::unknown_in_step,
                        where(name.span), report);
    throw StepFailed{};
}

ComponentIndex Cast::with_channel(const Step::Subject& subject) {
    Components& components = scene_.runtime.components;
    const ComponentIndex found = components.find(component(subject.component));
    if (found == 0) return 0;
    const Symbol channel = scene_.runtime.texts.intern(subject.channel.text);
    if (subject.is_input ? components.find_input(found, channel) != nullptr
                         : components.find_output(found, channel) != 0)
        return found;
    report_unknown_channel(
        components, found, subject.is_input ? Direction::input : Direction::output,
        subject.channel.text, code::unknown_in_step, where(subject.channel.span), report);
    throw StepFailed{};
}

OutputIndex Cast::output_of(ComponentIndex component, const Step::Subject& subject) const {
    return scene_.runtime.components.existing_output(
        component, scene_.runtime.texts.find(subject.channel.text));
}

Payload Cast::payload_of(const Step::Subject& subject) {
    return subject.payload_is_name ? component(subject.payload).id()
                                   : Payload(subject.payload.text);
}

double Cast::seconds_in(const Step::Word& word) {
    const auto seconds = parse_number(word.text);
    if (!seconds || *seconds < 0) {
        fail(code::bad_step, word.span,
             fmt::format("expected a number of seconds, but found {}", ticked(word.text)),
             "write it like `wait 2.5`, with no unit and no minus");
    }
    if (to_nanoseconds(*seconds) >= endless_wait) {
        fail(code::bad_step, word.span, "this is longer than scene time can last",
             "the limit is 292 years");
    }
    return *seconds;
}

void Cast::fail(Code code, Span span, std::string message, std::string hint) {
    report.add(code, where(span), std::move(message)).hint(std::move(hint));
    throw StepFailed{};
}

}  // namespace lw::detail
