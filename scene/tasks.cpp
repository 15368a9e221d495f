#include "tasks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "suggestion.hpp"

namespace lw::detail {

/// Takes the tasks as they were added, and puts before each what it must follow.
class Tasks::Sorter {
public:
    explicit Sorter(const List& tasks)
        : tasks_(tasks), earlier_(tasks.size()), marks_(tasks.size()) {
        std::map<std::string_view, std::size_t> numbers;
        for (const auto& task : tasks) numbers.emplace(task->name, numbers.size());
        for (std::size_t own = 0; own < tasks.size(); ++own) {
            for (const std::string& name : tasks[own]->order.after) {
                if (numbers.contains(name)) earlier_[own].insert(numbers[name]);
            }
            for (const std::string& name : tasks[own]->order.before) {
                if (numbers.contains(name)) earlier_[numbers[name]].insert(own);
            }
        }
    }

    /// False if there is a cycle.
    bool sort() {
        for (std::size_t next = 0; next < tasks_.size(); ++next) {
            if (marks_[next] == Mark::unseen && !place(next)) return false;
        }
        return true;
    }

    List sorted;
    /// Each must run before the next, and the last is the first again.
    std::vector<std::string> cycle;

private:
    enum class Mark { unseen, waiting, placed };

    bool place(std::size_t first) {
        for (std::vector<std::size_t> path{first}; !path.empty();) {
            const std::size_t task = path.back();
            marks_[task] = Mark::waiting;
            if (earlier_[task].empty()) {
                marks_[task] = Mark::placed;
                sorted.push_back(tasks_[task]);
                path.pop_back();
                continue;
            }
            const std::size_t before = earlier_[task].extract(earlier_[task].begin()).value();
            if (marks_[before] == Mark::unseen) path.push_back(before);
            if (marks_[before] != Mark::waiting) continue;
            cycle = {ticked(tasks_[before]->name)};
            for (; path.back() != before; path.pop_back())
                cycle.push_back(ticked(tasks_[path.back()]->name));
            cycle.push_back(cycle.front());
            return false;
        }
        return true;
    }

    const List& tasks_;
    std::vector<std::set<std::size_t>> earlier_;
    std::vector<Mark> marks_;
};

Connection Tasks::add(std::string_view name, TaskOrder order, std::function<void(double)> run,
                      Report& report) {
    std::erase_if(added_, [](const auto& task) { return task->signal.empty(); });
    const auto has_name = [&](const auto& task) { return task->name == name; };
    if (name.empty() || std::any_of(added_.begin(), added_.end(), has_name)) {
        report.add(code::misuse, {},
                   name.empty() ? "a task needs a name"
                                : fmt::format("there is a task {} already", ticked(name)));
        return {};
    }
    Task& task = *added_.emplace_back(std::make_shared<Task>());
    task.name = name;
    task.order = std::move(order);
    Sorter sorter(added_);
    if (!sorter.sort()) {
        report
            .add(code::impossible_task_order, {},
                 fmt::format("the task {} is left out, since no order has {}", ticked(name),
                             fmt::join(sorter.cycle, " before ")))
            .hint("drop one of these constraints");
        added_.pop_back();
        return {};
    }
    sorted_ = std::move(sorter.sorted);
    has_changed_ = true;
    return task.signal.connect(std::move(run));
}

void Tasks::prepare(Report& report) {
    if (!std::exchange(has_changed_, false)) return;
    running_ = sorted_;
    for (const auto& task : added_) {
        if (std::exchange(task->is_checked, true)) continue;
        for (const auto* names : {&task->order.after, &task->order.before}) {
            for (const std::string& name : *names) warn_if_unknown(*task, name, report);
        }
    }
}

void Tasks::warn_if_unknown(const Task& task, const std::string& name, Report& report) const {
    Suggestion suggestion(name);
    for (const auto& other : added_) {
        if (other->name == name) return;
        suggestion.consider(other->name);
    }
    report
        .add(code::unknown_task, {},
             fmt::format("the order of the task {} names {}, but there is no such task",
                         ticked(task.name), ticked(name)))
        .hint(suggestion ? did_you_mean(suggestion.best()) : "it applies if one is added later");
}

void Tasks::run(double seconds) const {
    for (const auto& task : running_) task->signal(seconds);
}

std::size_t Tasks::count() const {
    return std::count_if(added_.begin(), added_.end(),
                         [](const auto& task) { return !task->signal.empty(); });
}

}  // namespace lw::detail
