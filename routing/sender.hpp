#pragma once

#include "courier.hpp"

namespace lw::detail {

/// Calls inputs with no pipe and no queue, and stops handlers that keep calling each other so.
class Sender {
public:
    Sender(Courier& courier, TextPool& texts, const Limits& limits)
        : courier_(courier), texts_(texts), limits_(limits) {}

    void send(const Binding& binding, Tagged payload);

private:
    bool may_nest(const Endpoint& endpoint);

    Courier& courier_;
    TextPool& texts_;
    const Limits& limits_;

    /// Sends that run inside each other, and how many the outermost has led to.
    std::size_t depth_ = 0;
    std::size_t nested_ = 0;
    bool has_refused_ = false;
};

}  // namespace lw::detail
