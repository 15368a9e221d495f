#include "newcomers.hpp"

#include "standing.hpp"

namespace lw::detail {
namespace {

/// An input that the group declares, such as `join`, is its own.
bool is_passed_on(NodeRef pipe, const Endpoint& group) {
    if (link_state(pipe) != LinkState::live || &Target(*pipe.cell).endpoint() != &group)
        return false;
    TextBuffer buffer;
    return group.channels().declared_input(text_of(pipe.channel(), buffer)) == nullptr;
}

}  // namespace

bool Newcomers::add(Endpoint& newcomer, Endpoint& group) {
    pipes_.add_type(group.channels(), scripts_);
    if (!pipes_.has_any_into(group)) return false;
    joins_.emplace_back(&newcomer, &group);
    ++waiting_[&newcomer].turns;
    return true;
}

void Newcomers::catch_up_next() {
    const auto [newcomer, group] = joins_.front();
    joins_.pop_front();
    Waiting& waiting = waiting_.at(newcomer);
    StandingCells known;
    for (const NodeRef pipe : pipes_.into(*group)) {
        // A handler may have destroyed it.
        if (!newcomer->details->is_alive) break;
        const Standing standing =
            is_passed_on(pipe, *group) ? standing_of_pipe(pipe, known) : Standing::never;
        // Or each spawn that has a pipe of its own into the group would visit those of all others.
        // A pipe is listed again whenever it is bound.
        if (standing == Standing::never) pipes_.remove(pipe);
        if (standing == Standing::yes && !waiting.heard_pipes.contains(pipe.cell))
            deliver(pipe, *newcomer, *group);
    }
    if (--waiting.turns == 0) waiting_.erase(newcomer);
}

void Newcomers::deliver(NodeRef pipe, Endpoint& newcomer, const Endpoint& group) {
    const Tagged payload = wave_.current_payload(pipe).tagged();
    if (payload.is_blank()) return;
    Courier& courier = wave_.courier();
    ++courier.wave;
    courier.cause.pipe = pipe;
    TextBuffer buffer;
    const std::string_view channel = text_of(pipe.channel(), buffer);
    if (const InputChannel* input = newcomer.find_input(channel)) {
        const Binding binding{&newcomer, input, pipe.channel(), pipe};
        // In a replay, a stand-in for the engine's group would not do this.
        if (!group.channels().is_replayable) courier.tell(&Observer::sent, binding, payload);
        sender_.send(binding, payload);
    } else if (const auto where = courier.place_for(code::unknown_channel)) {
        report_unknown_channel(newcomer, Direction::input, channel, code::unknown_channel, *where,
                               report_);
    }
    courier.cause.pipe.cell = nullptr;
}

}  // namespace lw::detail
