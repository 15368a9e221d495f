#include "cast.hpp"

#include <fmt/format.h>

#include "numbers.hpp"
#include "spawning.hpp"
#include "waiting.hpp"

namespace lw::detail {

void Cast::mention(const Step& step) {
    for (const Step::Subject& subject : step.subjects) {
        mentioned_.insert(subject.component.text);
        remember(subject.component.text);
    }
}

void Cast::greet(const Endpoint& newcomer) {
    if (mentioned_.contains(newcomer.details->name)) remember(newcomer.details->name);
}

void Cast::remember(const std::string& name) {
    if (const ComponentRecord* record = scene_.registry.find_name_or_id(name))
        known_[name] = record->self;
}

Component Cast::component(const Step::Word& name) {
    remember(name.text);
    if (!known_.contains(name.text)) {
        invent_component(scene_, name.text);
        remember(name.text);
    }
    if (const auto found = known_.find(name.text); found != known_.end()) return found->second;
    report_unknown_name(scene_.registry, name.text, code::unknown_in_step, where(name.span),
                        report);
    throw StepFailed{};
}

ComponentRecord* Cast::with_channel(const Step::Subject& subject) {
    ComponentRecord* record = scene_.registry.find(component(subject.component));
    if (record == nullptr) return nullptr;
    const std::string& channel = subject.channel.text;
    if (subject.is_input ? record->find_input(channel) != nullptr
                         : record->find_output(channel) != nullptr) {
        return record;
    }
    report_unknown_channel(*record, subject.is_input ? Direction::input : Direction::output,
                           channel, code::unknown_in_step, where(subject.channel.span), report);
    throw StepFailed{};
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
