#pragma once

#include <functional>
#include <memory>

#include <levelwire/component.hpp>
#include <levelwire/connection.hpp>
#include <levelwire/diagnostic.hpp>

namespace lw::detail {

/// A Boost.Signals2 signal, made when the first subscriber comes. Only signals.cpp includes Boost's
/// header, which takes seconds to compile.
template <class Argument>
class Signal {
public:
    Signal();
    Signal(const Signal&) = delete;
    Signal& operator=(const Signal&) = delete;
    ~Signal();

    Connection connect(std::function<void(Argument)> callback);

    void operator()(Argument argument) const {
        if (boost_ != nullptr) notify(argument);
    }

private:
    void notify(Argument argument) const;

    struct Boost;
    std::unique_ptr<Boost> boost_;
};

extern template class Signal<const Diagnostic&>;
extern template class Signal<Component>;

}  // namespace lw::detail
