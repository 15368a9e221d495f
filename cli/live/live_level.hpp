#pragma once

#include <memory>

#include "messages.hpp"
#include "session.hpp"

namespace lw::cli {

/// A level that another program plays, one request at a time. docs/json-lines.md has the protocol.
class LiveLevel {
public:
    LiveLevel(std::string level, Setup setup);
    LiveLevel(const LiveLevel&) = delete;
    LiveLevel& operator=(const LiveLevel&) = delete;
    ~LiveLevel();

    /// Loads the level, and gives the first reply. Call it before anything else.
    Message start();
    /// It throws a `BadRequest` before it has changed anything, or not at all.
    Message answer(const Message& request);

private:
    struct Run;

    Message reply(bool is_ok, const std::string& steps, const std::vector<std::string>& watched);

    std::string level_;
    Setup setup_;
    std::unique_ptr<Run> run_;
    bool is_new_ = false;  ///< Whether no reply has told of this run yet.
};

}  // namespace lw::cli
