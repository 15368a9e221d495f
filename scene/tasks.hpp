#pragma once

#include <memory>
#include <vector>

#include <levelwire/task.hpp>

#include "report.hpp"
#include "signals.hpp"

namespace lw::detail {

/// What a tick does, in order.
class Tasks {
public:
    /// Refuses a name that is taken, and an order that cannot be met. The task lasts as long as the
    /// connection.
    Connection add(std::string_view name, TaskOrder order, std::function<void(double)> run,
                   Report& report);

    /// Warns of names that no task has. Call it before `run`.
    void prepare(Report& report);
    void run(double seconds) const;

    [[nodiscard]] std::size_t count() const;

private:
    struct Task {
        std::string name;
        TaskOrder order;
        Signal<double> signal;
        bool is_checked = false;
    };

    using List = std::vector<std::shared_ptr<Task>>;
    class Sorter;

    void warn_if_unknown(const Task& task, const std::string& name, Report& report) const;

    List added_;
    List sorted_;
    /// A task may add others, so a tick keeps the list that it began with.
    List running_;
    bool has_changed_ = false;
};

}  // namespace lw::detail
