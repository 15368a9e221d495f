#include "wave.hpp"

// The part of a wave that keeps an edit from making the past happen again.

namespace lw::detail {
namespace {

/// Whether the pipe leads where its former self did, once those of its inputs have emitted.
bool has_same_sides(NodeRef pipe, InputSet emitted, const Edits::Payment& payment) {
    if (pipe.plan().kind == Node::Kind::named_pipe) return true;
    const bool binds = (emitted & 3) != 0;
    return (binds ? pipe.input(0) : pipe.at(pipe.node - 2)).value() == payment.component &&
           (binds ? pipe.input(1) : pipe.at(pipe.node - 1)).value() == payment.channel;
}

}  // namespace

bool Wave::mind_edits(NodeRef node, InputSet emitted) {
    const bool sets_up = is_starting_up_ || is_catch_up_;
    if (edits_ != nullptr && sets_up && edits_->frozen.contains(node.cell)) return false;
    if (node.plan().is_pipe() && (sets_up || repeats_.is_in_wave())) {
        const Edits::Payment* payment = payment_of(node.cell);
        if (payment != nullptr && has_same_sides(node, emitted, *payment)) repeats_.mark(node.cell);
    }
    return repeats_.follow(node, emitted);
}

const Edits::Payment* Wave::payment_of(CellIndex pipe) const {
    if (edits_ == nullptr) return nullptr;
    const auto found = edits_->payments.find(pipe);
    return found != edits_->payments.end() && found->second.is_affected ? &found->second : nullptr;
}

void Wave::sift_deliveries() {
    Delivery* kept = deliveries_.begin();
    for (const Delivery* next = kept; next != deliveries_end_; ++next) {
        if (admit(*next)) *kept++ = *next;
    }
    deliveries_end_ = kept;
    repeats_.end_wave();
}

bool Wave::admit(const Delivery& delivery) {
    const NodeRef pipe = in_.scripts.at(delivery.pipe);
    const bool is_repeat = repeats_.is_marked(pipe.cell);
    if (const ComponentIndex target = pipe.target()) {
        const InputChannel* input = in_.scripts.components().find_input(target, pipe.channel());
        return input == nullptr || repeats_.admit({target, input, pipe.channel(), pipe.cell},
                                                  delivery.payload, is_repeat);
    }
    const Edits::Payment* payment = payment_of(pipe.cell);
    const bool is_target_away = pipe.value() == Target::away().as_cell() ||
                                pipe.value() == Target::tuned().as_cell() ||
                                (payment != nullptr && payment->is_away);
    if (!is_repeat || !is_target_away) return true;
    // It is delivered as a repeat when the target comes back.
    pipe.value() = Target::tuned().as_cell();
    if (Tracer* tracer = deliverer_.tracer())
        tracer->drop(pipe, delivery.payload, "its target is streamed out");
    return false;
}

}  // namespace lw::detail
