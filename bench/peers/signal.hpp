#pragma once

#include <boost/signals2.hpp>

namespace lw::bench {

/// Has no mutex, since one thread plays a storm.
template <class... Arguments>
using Signal = typename boost::signals2::signal_type<
    void(Arguments...), boost::signals2::keywords::mutex_type<boost::signals2::dummy_mutex>>::type;

}  // namespace lw::bench
