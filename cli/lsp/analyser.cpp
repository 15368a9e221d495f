#include "analyser.hpp"

namespace lw::cli::language {

Analyser::Analyser(Workspace first, OnResult on_result)
    : on_result_(std::move(on_result)),
      latest_(std::make_shared<const Workspace>(std::move(first))) {}

Analyser::~Analyser() {
    {
        const std::scoped_lock lock(mutex_);
        is_ending_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void Analyser::update(Buffers buffers, bool lists_files) {
    const std::scoped_lock lock(mutex_);
    waiting_ = std::move(buffers);
    lists_files_ |= lists_files;
    changed_.notify_all();
}

std::shared_ptr<const Workspace> Analyser::latest() {
    const std::scoped_lock lock(mutex_);
    return latest_;
}

std::shared_ptr<const Workspace> Analyser::current() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !waiting_ && !is_working_; });
    return latest_;
}

void Analyser::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return waiting_ || is_ending_; });
        if (!waiting_) return;
        const Buffers buffers = *std::move(waiting_);
        waiting_.reset();
        const bool lists_files = std::exchange(lists_files_, false);
        std::shared_ptr<const Workspace> before = latest_;
        std::shared_ptr<const Workspace> after = before;
        is_working_ = true;
        lock.unlock();
        try {
            Workspace next = *before;
            next.refresh(buffers, lists_files);
            after = std::make_shared<const Workspace>(std::move(next));
            on_result_(*after, "");
        } catch (...) {
            on_result_(*before, detail::current_exception_text());
        }
        lock.lock();
        latest_ = std::move(after);
        is_working_ = false;
        changed_.notify_all();
        // Freeing an analysis takes a while, and requests need the lock.
        lock.unlock();
        before.reset();
        lock.lock();
    }
}

}  // namespace lw::cli::language
