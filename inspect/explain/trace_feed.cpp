#include "trace_feed.hpp"

#include <levelwire/scene.hpp>

namespace lw::detail {
namespace {

using Role = Trace::Node::Role;

Role role_of(const Node& plan) {
    if (plan.is_pipe()) return Role::pipe;
    if (plan.kind == Node::Kind::operation) return Role::operation;
    return plan.kind == Node::Kind::constant ? Role::constant : Role::source;
}

Trace::Node describe(NodeRef node, const Components& components) {
    const Node& plan = node.plan();
    Trace::Node described{id_of_node(node),
                          role_of(plan),
                          sign_of(node),
                          expression_of(node),
                          std::string(variable_of(node)),
                          {},
                          {}};
    for (std::size_t i = 0; i < plan.arity; ++i) {
        if (node.input(i).plan().kind != Node::Kind::inbox)
            described.inputs.push_back(id_of_node(node.input(i)));
    }
    described.instance = components.handle(node.row().instance);
    return described;
}

}  // namespace

Connection TraceFeed::connect(std::function<void(const Trace&)> callback) {
    if (!std::exchange(is_watching_, true)) runtime_.dispatcher.add_observer(*this);
    return signal_.connect(std::move(callback));
}

void TraceFeed::traced(const Event& event) {
    Trace& trace = waiting_.emplace_back();
    trace.kind = event.kind;
    trace.id = event.id;
    trace.cause = event.cause;
    trace.wave = event.wave;
    trace.seconds = to_seconds(event.time);
    trace.channel = event.channel;
    trace.detail = event.detail;
    if (event.node) {
        std::tie(trace.node, trace.place) = nodes_.of(event.node, [&](NodeRef node) {
            const Where where = node.place();
            return std::pair(describe(node, runtime_.components), where.file->place(where.span));
        });
    } else if (event.where.file != nullptr) {
        trace.place = event.where.file->place(event.where.span);
    }
    if (event.component != 0) {
        trace.component = runtime_.components.handle(event.component);
        trace.name = runtime_.components.name(event.component);
    }
    if (!event.payload.is_blank()) trace.payload = runtime_.texts.string(event.payload);
    if (event.place != nullptr) trace.place = *event.place;
}

void TraceFeed::after_wave() {
    // What a subscriber causes waits for the next wave, or it might never end.
    for (const Trace& trace : std::exchange(waiting_, {})) signal_(trace);
    if (!signal_.empty()) return;
    is_watching_ = false;
    nodes_ = {};
    runtime_.dispatcher.remove_observer(*this);
}

}  // namespace lw::detail

lw::Connection lw::Scene::on_trace(Callback<void(const Trace&)> callback) {
    if (core_->trace_feed == nullptr)
        core_->trace_feed = std::make_shared<detail::TraceFeed>(core_->runtime);
    return static_cast<detail::TraceFeed*>(core_->trace_feed.get())
        ->connect(core_->faults.guard_subscriber(std::move(callback)));
}
