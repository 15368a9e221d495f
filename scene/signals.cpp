#include "signals.hpp"

#include <boost/signals2/dummy_mutex.hpp>
#include <boost/signals2/signal_type.hpp>

namespace lw {

namespace signals2 = boost::signals2;

Connection::operator bool() const {
    const auto* state = static_cast<const std::unique_ptr<detail::ConnectionState>*>(slot_.get());
    return state != nullptr && (*state)->is_connected();
}

namespace detail {
namespace {

class SignalConnection final : public ConnectionState {
public:
    explicit SignalConnection(const signals2::connection& connection) : connection_(connection) {}
    [[nodiscard]] bool is_connected() const override { return connection_.connected(); }

private:
    signals2::scoped_connection connection_;
};

}  // namespace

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
    return connection_of(
        std::make_unique<SignalConnection>(boost_->signal.connect(std::move(callback))));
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
template class Signal<Payload>;
template class Signal<double>;

}  // namespace detail
}  // namespace lw
