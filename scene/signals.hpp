#pragma once

#include <functional>
#include <memory>
#include <span>

#include <levelwire/component.hpp>
#include <levelwire/connection.hpp>
#include <levelwire/emission.hpp>
#include <levelwire/trace.hpp>

namespace lw::detail {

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
extern template class Signal<double>;
extern template class Signal<Payload>;
extern template class Signal<std::span<const Emission>>;
extern template class Signal<std::string_view, Payload>;

}  // namespace lw::detail
