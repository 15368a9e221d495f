#include "signals.hpp"

#include <boost/signals2/dummy_mutex.hpp>
#include <boost/signals2/signal_type.hpp>

namespace lw {

namespace signals2 = boost::signals2;

struct Connection::Slot {
    signals2::scoped_connection connection;
};

Connection::Connection() = default;
Connection::Connection(std::unique_ptr<Slot> slot) : slot_(std::move(slot)) {}
Connection::Connection(Connection&&) noexcept = default;
Connection& Connection::operator=(Connection&&) noexcept = default;
Connection::~Connection() = default;

namespace detail {

template <class Argument>
struct Signal<Argument>::Boost {
    // A scene belongs to one thread.
    using NoLocking = signals2::keywords::mutex_type<signals2::dummy_mutex>;
    typename signals2::signal_type<void(Argument), NoLocking>::type signal;
};

template <class Argument>
Signal<Argument>::Signal() = default;

template <class Argument>
Signal<Argument>::~Signal() = default;

template <class Argument>
Connection Signal<Argument>::connect(std::function<void(Argument)> callback) {
    if (boost_ == nullptr) boost_ = std::make_unique<Boost>();
    auto slot = std::make_unique<Connection::Slot>();
    slot->connection = boost_->signal.connect(std::move(callback));
    return Connection(std::move(slot));
}

template <class Argument>
void Signal<Argument>::notify(Argument argument) const {
    boost_->signal(argument);
}

template class Signal<const Diagnostic&>;
template class Signal<Component>;

}  // namespace detail
}  // namespace lw
