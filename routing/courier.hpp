#pragma once

#include <vector>

#include "script.hpp"

namespace lw::detail {

/// Sees what passes between components and scripts.
class Observer {
public:
    virtual void emitted(const Output& output, Tagged payload) = 0;
    virtual void delivered(const Binding& binding, Tagged payload) = 0;

protected:
    ~Observer() = default;
};

/// Calls the engine's handlers, and reports what goes wrong in them at the pipe that called.
class Courier {
public:
    explicit Courier(Report& report) : report_(report) {}

    /// Of what is happening now, and so of whatever is queued now.
    Cause cause;

    void deliver(const PipeLink& pipe, Tagged payload) {
        if (pipe.is_valid()) deliver(pipe, *pipe.endpoint, pipe.input->receiver, payload);
    }

    /// For the fast path, which has the pipe's endpoint and receiver closer at hand than the pipe.
    LEVELWIRE_INLINE void deliver(const PipeLink& pipe, Endpoint& endpoint,
                                  const Receiver& receiver, Tagged payload) {
        cause.pipe = &pipe;
        call(endpoint, receiver, payload);
        cause.pipe = nullptr;
    }

    /// Delivers with no pipe of its own.
    void send(const Binding& binding, Tagged payload);

    /// The input whose handler is running.
    [[nodiscard]] const Binding& receiving() const {
        return sent_to_ != nullptr ? *sent_to_ : *cause.pipe;
    }
    void report_refusal(Tagged payload);

    void note_emission(const Output& output, Tagged payload) const {
        if (is_observed_) show_emission(output, payload);
    }
    [[nodiscard]] bool is_observed() const { return is_observed_; }

    /// What of a named pipe does not fit into an instruction, packed more tightly than pipes are.
    struct Route {
        const PipeLink* pipe;
        const Receiver* receiver;
        std::uint32_t generation;
    };
    std::uint32_t number_of(PipeLink& pipe);
    void free_route(const PipeLink& pipe);
    [[nodiscard]] const Route& route(std::uint32_t number) const { return routes_[number]; }

    void add_observer(Observer& observer);
    void remove_observer(Observer& observer);

    /// Reports at the pipe that is delivering, and then once for that pipe.
    void report(Code code, std::string message, std::string hint = {});
    /// Nothing if that pipe has had its report.
    std::optional<Where> place_for(Code code);
    /// Where such reports are placed when no pipe is delivering.
    void set_outside_place(Where where) { outside_place_ = where; }

private:
    LEVELWIRE_INLINE void call(Endpoint& endpoint, const Receiver& receiver, Tagged payload) {
        try {
            if (is_observed_) [[unlikely]]
                return call_observed(payload);
            receiver.call(receiver.handler.get(), endpoint, payload);
        } catch (...) {
            report_exception();
        }
    }

    void call_observed(Tagged payload) const;
    void show_emission(const Output& output, Tagged payload) const;
    void report_exception();

    bool is_observed_ = false;
    std::vector<Route> routes_;
    std::vector<std::uint32_t> free_routes_;
    const Binding* sent_to_ = nullptr;
    Report& report_;
    std::vector<Observer*> observers_;
    Where outside_place_;
};

/// For a `catch (...)` around engine code.
std::string current_exception_text();

}  // namespace lw::detail
