#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "run/dispatcher.hpp"

namespace lw::detail {

/// Reports what goes wrong in calls from the engine. Diagnostics reach the subscribers as the
/// outermost call ends.
class Faults {
public:
    Faults(Dispatcher& dispatcher, Report& report) : dispatcher_(dispatcher), report_(report) {}

    /// Takes all that the other report has.
    void publish(Report& found) const {
        if (!found.empty()) publish(found.take());
    }
    void publish(const std::vector<Diagnostic>& found) const {
        dispatcher_.run([&] { report_.append(found); });
    }

    /// At the pipe that is delivering, if one is.
    void report(Code code, std::string message) const {
        dispatcher_.run([&] { dispatcher_.deliverer().report(code, std::move(message)); });
    }
    void report_misuse(std::string message) const { report(code::misuse, std::move(message)); }

    /// Calls engine code, and turns what it throws into a diagnostic.
    void guarded(std::string_view what, const auto& call) const {
        try {
            call();
        } catch (...) {
            report(code::engine_threw, std::string(what) + " failed: " + current_exception_text());
        }
    }

    template <class... Arguments>
    [[nodiscard]] std::function<void(Arguments...)> guard_subscriber(
        Callback<void(Arguments...)> callback) const {
        return [this, callback = std::move(callback)](Arguments... arguments) {
            guarded("a subscriber", [&] { callback(arguments...); });
        };
    }

private:
    Dispatcher& dispatcher_;
    Report& report_;
};

}  // namespace lw::detail
