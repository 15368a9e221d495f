#pragma once

#include <sstream>
#include <unordered_map>

#include <levelwire/trace.hpp>

#include "session.hpp"

namespace lw::cli {

/// `@Door`, or "a nameless component".
std::string called(const Trace& trace);

/// What happened, in one line with no place; "" if it is not worth one.
std::string words_for(const Trace& trace, const StandIns& stand_ins);

/// Prints what each outside call has caused, once that has settled.
class TraceTree {
public:
    TraceTree(Session& session, std::ostream& out);

    /// What is written here is printed after the tree that is growing.
    std::ostream& below() { return below_; }

private:
    struct Line {
        std::string text;
        std::vector<std::size_t> effects = {};
        bool is_start_up = false;
    };

    void add(const Trace& trace);
    void print();

    const StandIns& stand_ins_;
    std::ostream& out_;
    std::ostringstream below_;
    std::vector<Line> lines_{1};  ///< The effects of the first are the roots.
    std::unordered_map<std::uint64_t, std::size_t> line_of_;
    std::size_t left_out_ = 0;
    Connection traces_;
};

}  // namespace lw::cli
