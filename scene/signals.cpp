#include "signals.hpp"

#include <boost/signals2/dummy_mutex.hpp>
#include <boost/signals2/signal_type.hpp>

namespace lw {

namespace signals2 = boost::signals2;

Connection::operator bool() const {
    const auto* connection = static_cast<const signals2::scoped_connection*>(slot_.get());
    return connection != nullptr && connection->connected();
}

namespace detail {

template <class... Arguments>
struct Signal<Arguments...>::Boost {
    // A scene belongs to one thread.
    using NoLocking = signals2::keywords::mutex_type<signals2::dummy_mutex>;
    typename signals2::signal_type<void(Arguments...), NoLocking>::type signal;
};

template <class... Arguments>
Signal<Arguments...>::Signal() = default;

template <class... Arguments>
Signal<Arguments...>::~Signal() = default;

template <class... Arguments>
Connection Signal<Arguments...>::connect(std::function<void(Arguments...)> callback) {
    if (boost_ == nullptr) boost_ = std::make_unique<Boost>();
    return Connection(
        Shared::of(signals2::scoped_connection(boost_->signal.connect(std::move(callback)))));
}

template <class... Arguments>
void Signal<Arguments...>::notify(Arguments... arguments) const {
    boost_->signal(arguments...);
}

template <class... Arguments>
bool Signal<Arguments...>::empty() const {
    return boost_ == nullptr || boost_->signal.empty();
}

template class Signal<const Diagnostic&>;
template class Signal<const Trace&>;
template class Signal<Component>;
template class Signal<double>;
template class Signal<Payload>;
template class Signal<std::span<const Emission>>;
template class Signal<std::string_view, Payload>;

}  // namespace detail
}  // namespace lw
