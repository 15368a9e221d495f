#include "history.hpp"

#include <fmt/format.h>

#include "report.hpp"
#include "wording.hpp"

namespace lw::detail {
namespace {

using Kind = Trace::Kind;

/// A repeating timer's causes go back for ever.
constexpr std::size_t longest_chain = 1000;
constexpr std::size_t most_drops_kept = 4;

}  // namespace

std::string dated(const Happening& happening) {
    return fmt::format("{}   ({} s{}{})", happening.words,
                       Payload(to_seconds(happening.time)).text(),
                       happening.place.empty() ? "" : ", ", happening.place);
}

std::string History::label_of(NodeRef node) const {
    const bool is_source = node.plan().kind == Node::Kind::named_source;
    const OutputIndex output = is_source ? node.output() : 0;
    const std::string text = output != 0
                                 ? spell_link(components_, components_.owner(output),
                                              Direction::output, components_.output_name(output))
                                 : expressions_.of(node, expression_of);
    const std::string_view variable = variable_of(node);
    return variable.empty() ? text : fmt::format("{} = {}", shortened(variable), text);
}

std::span<const CellIndex> History::loose_pipes(const Scripts& scripts,
                                                const std::string& channel) const {
    if (!loose_pipes_) {
        auto& found = loose_pipes_.emplace();
        scripts.for_each([&](ScriptIndex script) {
            scripts.for_each_node(script, [&](NodeRef node) {
                if (node.plan().is_pipe() && node.target() == 0)
                    found[channel_of(node)].push_back(node.cell);
            });
        });
    }
    return (*loose_pipes_)[channel];
}

void History::forget(Component component) {
    drops_.erase(component);
    auto next = at_channels_.lower_bound({component, Direction::input, ""});
    while (next != at_channels_.end() && std::get<0>(next->first) == component)
        next = at_channels_.erase(next);
}

void History::traced(const Event& event) {
    const std::array rewirings{Kind::node, Kind::link, Kind::removal, Kind::restore, Kind::reload};
    if (std::ranges::count(rewirings, event.kind) != 0) loose_pipes_.reset();
    switch (event.kind) {
        case Kind::link: return see_link(event);
        case Kind::restore:
        case Kind::reload:
        case Kind::step:
        case Kind::settled: return;
        case Kind::component:
            // A slice that is loaded again has the same IDs.
            if (!event.has_returned) forget(components_.handle(event.component));
            return;
        case Kind::node:
            // The cell may have been another script's.
            evaluations_.erase(event.node.cell);
            stops_.erase(event.node.cell);
            delivering_.erase(event.node.cell);
            return;
        case Kind::value: return see_value(event);
        case Kind::alarm: return see_alarm(event);
        case Kind::removal:
            if (!event.node) waits_.erase(components_.handle(event.component));
            return;
        default: break;
    }
    if (event.kind == Kind::hold && !event.node) return see_wait(event);
    if (event.kind == Kind::drop && !event.node && event.channel.empty()) return see_drop(event);
    const Link link = add(event);
    if (event.kind == Kind::delivery) {
        if (event.node) delivering_.insert(event.node.cell);
        forget_drop(components_.handle(event.component), *link);
        if (const auto wait = waits_.find(components_.handle(event.component));
            wait != waits_.end())
            wait->second.last_input = link;
    }
    if (event.kind == Kind::hold) holding_[event.id] = link;
    if (event.node) stops_[event.node.cell] = event.kind == Kind::delivery ? nullptr : link;
    if (event.kind == Kind::delivery || event.kind == Kind::emission) {
        const auto direction = event.kind == Kind::delivery ? Direction::input : Direction::output;
        at_channels_[{components_.handle(event.component), direction, std::string(event.channel)}] =
            link;
    }
}

void History::see_wait(const Event& event) {
    Wait& wait = waits_[components_.handle(event.component)];
    const bool is_for_tick = event.detail == until_next_tick || event.detail == until_tick_end;
    if (is_for_tick && wait.last_tick != 0 && event.cause == wait.last_tick) {
        wait.id = event.id;
        return;
    }
    // An input that came during earlier work of the component's may be what it now waits for.
    Link last_input = std::move(wait.last_input);
    wait = {add(event), event.id, is_for_tick};
    const Link& cause = wait.hold->cause;
    if (cause != nullptr && cause->kind == Kind::alarm) wait.last_input = std::move(last_input);
}

void History::see_alarm(const Event& event) {
    const auto found = waits_.find(components_.handle(event.component));
    if (found == waits_.end() || found->second.id != event.cause) {
        add(event);
        return;
    }
    Wait& wait = found->second;
    Happening alarm = happening_of(event, wait.hold);
    if (wait.id != wait.hold->id) {
        alarm.words +=
            fmt::format(", in each tick since {} s", Payload(to_seconds(wait.hold->time)).text());
    }
    if (wait.last_input != nullptr) alarm.meanwhile = dated(*wait.last_input);
    wait.last_tick = wait.is_for_tick ? event.id : 0;
    remember(std::move(alarm));
}

/// Values are shown as operands, so in a chain of causes each stands for its own cause.
void History::see_value(const Event& event) {
    evaluations_[event.node.cell] = read(event.node);
    if (!event.payload.is_blank()) stops_.erase(event.node.cell);
    recent_[event.id % recent_count] = {event.id, take_cause(event.cause)};
}

/// What a computed pipe has held is set off by the event that names its target.
void History::see_link(const Event& event) {
    if (event.node.plan().kind != Node::Kind::computed_pipe || event.component == 0) return;
    const Link hold = last_stop_at(event.node);
    if (hold == nullptr || !holding_.contains(hold->id)) return;
    Link naming = take_cause(event.cause);
    if (naming == nullptr) return;
    const std::string words = fmt::format("the pipe got a target for what it had held since {} s",
                                          Payload(to_seconds(hold->time)).text());
    const std::size_t depth = naming->depth + 1;
    holding_[hold->id] = std::make_shared<const Happening>(Happening{
        event.kind, event.id, event.time, words, hold->place, {}, std::move(naming), depth});
}

void History::see_drop(const Event& event) {
    Happening drop = happening_of(event, take_cause(event.cause));
    if (const Link& cause = drop.cause;
        cause != nullptr && cause->kind == Kind::delivery && cause->payload == drop.payload) {
        drop.channel = cause->channel;
        drop.place = cause->place;
    }
    const Component component = components_.handle(event.component);
    forget_drop(component, drop);
    std::vector<Link>& drops = drops_[component];
    if (drops.size() == most_drops_kept) drops.erase(drops.begin());
    drops.push_back(remember(std::move(drop)));
}

/// A payload that comes again is either taken, or dropped anew.
void History::forget_drop(Component component, const Happening& again) {
    const auto found = drops_.find(component);
    if (found == drops_.end()) return;
    std::erase_if(found->second, [&](const Link& drop) {
        return drop->payload == again.payload &&
               (drop->channel.empty() || drop->channel == again.channel);
    });
    if (found->second.empty()) drops_.erase(found);
}

History::Link History::take_cause(std::uint64_t id) {
    if (auto held = holding_.extract(id)) return std::move(held.mapped());
    const auto& [recent_id, link] = recent_[id % recent_count];
    return recent_id == id ? link : nullptr;
}

History::Link History::add(const Event& event) {
    return remember(happening_of(event, take_cause(event.cause)));
}

Happening History::happening_of(const Event& event, Link cause) const {
    Happening next{event.kind, event.id, event.time, words_for(event),
                   file_and_line(event.node ? event.node.place() : event.where)};
    if (const NodeRef node = event.node) {
        const bool is_pipe = node.plan().is_pipe();
        next.evaluation = is_pipe ? evaluation_of(node.input(node.plan().arity - 1)) : read(node);
    }
    next.channel = event.channel;
    next.payload = spell_payload(components_, event.payload);
    next.cause = std::move(cause);
    next.skips_causes = event.cause != 0 && next.cause == nullptr;
    if (next.cause != nullptr && next.cause->depth >= longest_chain) {
        while (next.cause->cause != nullptr) next.cause = next.cause->cause;
        next.skips_causes = true;
    }
    next.depth = next.cause != nullptr ? next.cause->depth + 1 : 0;
    return next;
}

History::Link History::remember(Happening happening) {
    auto link = std::make_shared<const Happening>(std::move(happening));
    recent_[link->id % recent_count] = {link->id, link};
    return link;
}

std::string History::words_for(const Event& event) const {
    const std::string payload = spell_payload(components_, event.payload);
    const auto link = [&](Direction direction) {
        return spell_link(components_, event.component, direction, event.channel);
    };
    const auto subject = [&] {
        if (!event.node) {
            return event.channel.empty() ? spell_component(components_, event.component)
                                         : link(Direction::output);
        }
        return event.node.plan().is_pipe() ? std::string("the pipe") : expression_of(event.node);
    };
    switch (event.kind) {
        case Kind::start_up: return "the scripts started up";
        case Kind::emission: return fmt::format("{} emitted {}", link(Direction::output), payload);
        case Kind::catch_up:
            return fmt::format("a new link found {} at {}", link(Direction::output), payload);
        case Kind::alarm: return fmt::format("the time of {} was up", subject());
        case Kind::delivery: return fmt::format("{} received {}", link(Direction::input), payload);
        case Kind::hold:
            if (!event.node) return fmt::format("{} began to wait {}", subject(), event.detail);
            return fmt::format("{} held {} {}", subject(), payload, event.detail);
        default:
            if (event.node && event.payload.is_blank())
                return "the pipe got blank, and delivered nothing";
            return fmt::format("{} dropped {}, since {}", subject(), payload, event.detail);
    }
}

std::shared_ptr<const Evaluation> History::read(NodeRef node) const {
    Evaluation evaluation{label_of(node), spell_payload(components_, node.value()), {}};
    for (std::size_t i = 0; i < node.plan().arity; ++i) {
        if (auto operand = evaluation_of(node.input(i)))
            evaluation.operands.push_back(std::move(operand));
    }
    return std::make_shared<const Evaluation>(std::move(evaluation));
}

std::shared_ptr<const Evaluation> History::evaluation_of(NodeRef node) const {
    const Node::Kind kind = node.plan().kind;
    if (kind == Node::Kind::inbox) return nullptr;
    if (kind == Node::Kind::constant && variable_of(node).empty() && !node.value().is_blank() &&
        !sign_of(node).starts_with('$')) {
        return nullptr;
    }
    // A pulse has turned blank since its evaluation.
    const std::string value = spell_payload(components_, node.value());
    const auto known = evaluations_.find(node.cell);
    if (known != evaluations_.end() && known->second->value == value) return known->second;
    return std::make_shared<const Evaluation>(Evaluation{label_of(node), value, {}});
}

History::Link History::last_at(Component component, Direction direction,
                               const std::string& channel) const {
    const auto found = at_channels_.find({component, direction, channel});
    return found == at_channels_.end() ? nullptr : found->second;
}

std::vector<std::string> History::channels_of(Component component, Direction direction) const {
    std::vector<std::string> names;
    for (auto next = at_channels_.lower_bound({component, direction, ""});
         next != at_channels_.end(); ++next) {
        const auto& [owner, side, name] = next->first;
        if (owner != component || side != direction) break;
        names.push_back(name);
    }
    return names;
}

std::span<const History::Link> History::drops_by(Component component) const {
    const auto found = drops_.find(component);
    return found == drops_.end() ? std::span<const Link>() : found->second;
}

History::Link History::last_stop_at(NodeRef node) const {
    const auto found = stops_.find(node.cell);
    return found == stops_.end() ? nullptr : found->second;
}

}  // namespace lw::detail
