#pragma once

#include <functional>
#include <memory>
#include <span>

#include <levelwire/component.hpp>
#include <levelwire/connection.hpp>
#include <levelwire/trace.hpp>

namespace lw::detail {

/// What a `Connection` holds. Its destructor ends the subscription.
class ConnectionState {
public:
    ConnectionState() = default;
    ConnectionState(const ConnectionState&) = delete;
    ConnectionState& operator=(const ConnectionState&) = delete;
    virtual ~ConnectionState() = default;

    [[nodiscard]] virtual bool is_connected() const = 0;
};

inline Connection connection_of(std::unique_ptr<ConnectionState> state) {
    return Connection(Shared::of(std::move(state)));
}

/// A Boost.Signals2 signal, made when the first subscriber comes. Only signals.cpp includes Boost's
/// header, which takes seconds to compile.
template <class... Arguments>
class Signal {
public:
    Signal();
    Signal(const Signal&) = delete;
    Signal& operator=(const Signal&) = delete;
    ~Signal();

    // NOLINTNEXTLINE(performance-unnecessary-value-param): it is moved, but Signals2 copies.
    Connection connect(std::function<void(Arguments...)> callback);

    [[nodiscard]] bool empty() const;

    void operator()(Arguments... arguments) const {
        if (boost_ != nullptr) notify(arguments...);
    }

private:
    void notify(Arguments... arguments) const;

    struct Boost;
    std::unique_ptr<Boost> boost_;
};

extern template class Signal<const Diagnostic&>;
extern template class Signal<const Trace&>;
extern template class Signal<Component>;
extern template class Signal<Payload>;
extern template class Signal<double>;

}  // namespace lw::detail
