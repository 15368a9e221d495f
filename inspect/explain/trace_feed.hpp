#pragma once

#include <deque>
#include <functional>
#include <utility>

#include "scene_core.hpp"
#include "wording.hpp"

namespace lw::detail {

/// Spells events out for the subscribers to traces, and keeps the tracer on while there are any.
class TraceFeed final : Observer {
public:
    explicit TraceFeed(Runtime& runtime) : runtime_(runtime) {}

    Connection connect(std::function<void(const Trace&)> callback);

private:
    [[nodiscard]] bool wants_traces() const override { return true; }
    void traced(const Event& event) override;
    void after_wave() override;

    Runtime& runtime_;
    Signal<const Trace&> signal_;
    std::deque<Trace> waiting_;
    WordCache<std::pair<Trace::Node, Place>> nodes_;
    bool is_watching_ = false;
};

}  // namespace lw::detail
