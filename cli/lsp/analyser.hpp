#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "workspace.hpp"

namespace lw::cli::language {

/// Keeps a workspace up to date on a thread of its own, so that a completion need not wait for the
/// analysis of the keystroke before it. Edits that come meanwhile are analysed together.
class Analyser {
public:
    /// `on_result` is called on that thread. It gets the reason if an analysis has failed.
    using OnResult = std::function<void(const Workspace&, const std::string& failure)>;

    Analyser(Workspace first, OnResult on_result);
    Analyser(const Analyser&) = delete;
    Analyser& operator=(const Analyser&) = delete;
    ~Analyser();

    void update(Buffers buffers, bool lists_files);
    /// It may be some edits behind.
    std::shared_ptr<const Workspace> latest();
    /// Waits until it has all the edits.
    std::shared_ptr<const Workspace> current();

private:
    void work();

    OnResult on_result_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::optional<Buffers> waiting_;
    bool lists_files_ = false;
    bool is_working_ = false;
    bool is_ending_ = false;
    std::shared_ptr<const Workspace> latest_;
    std::thread thread_{&Analyser::work, this};
};

}  // namespace lw::cli::language
