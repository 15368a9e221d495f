#include "trace_tree.hpp"

#include <fmt/format.h>

#include <ostream>
#include <utility>

#include <levelwire/spelling.hpp>

namespace lw::cli {
namespace {

constexpr std::size_t most_lines_a_call = 10'000;
constexpr std::size_t deepest_indent = 30;
constexpr std::size_t longest_payload = 200;

bool is_of_pipe(const Trace& trace) {
    return trace.node && trace.node->role == Trace::Node::Role::pipe;
}

std::string subject_of(const Trace& trace, const std::string& name) {
    if (!trace.node)
        return trace.channel.empty() ? name : name + '.' + spell_channel(trace.channel);
    const bool has_plain_target = is_of_pipe(trace) && trace.node->inputs.size() == 1;
    return has_plain_target ? trace.node->sign : trace.node->expression;
}

}  // namespace

std::string called(const Trace& trace) {
    return trace.name.empty() ? "a nameless component" : spell_name(trace.name);
}

std::string words_for(const Trace& trace, const StandIns& stand_ins) {
    using Kind = Trace::Kind;
    const std::string name = called(trace);
    const std::string channel = spell_channel(trace.channel);
    const std::string payload =
        trace.payload ? cut_to(longest_payload, stand_ins.spell(*trace.payload), "...") : "blank";
    const std::string subject = subject_of(trace, name);
    switch (trace.kind) {
        case Kind::restore: return "restore";
        case Kind::reload: return "reload";
        case Kind::component: return trace.cause == 0 ? "" : name + " is made";
        case Kind::removal: return trace.node ? "" : name + " is destroyed";
        case Kind::start_up: return "start-up";
        case Kind::emission: return fmt::format("{} emits {}", subject, payload);
        case Kind::catch_up: return fmt::format("{} is {}, for its new links", subject, payload);
        case Kind::alarm: return fmt::format("the time of {} is up", name);
        case Kind::delivery: return fmt::format("{}::{} <- {}", name, channel, payload);
        case Kind::step: return fmt::format("{}: {}", name, trace.detail);
        case Kind::drop:
            if (is_of_pipe(trace) && !trace.payload)
                return subject + " gets blank, and delivers nothing";
            return fmt::format("{} drops {}: {}", subject, payload, trace.detail);
        case Kind::hold:
            if (!trace.node) return fmt::format("{} waits {}", name, trace.detail);
            return fmt::format("{} holds {} {}", subject, payload, trace.detail);
        case Kind::value:
            if (trace.node->role != Trace::Node::Role::operation) return "";
            return fmt::format("{}{} is {}",
                               trace.node->variable.empty() ? "" : trace.node->variable + " = ",
                               subject, payload);
        default: return "";
    }
}

TraceTree::TraceTree(Session& session, std::ostream& out)
    : stand_ins_(session.stand_ins()),
      out_(out),
      traces_(session.scene().on_trace([this](const Trace& trace) { add(trace); })) {}

void TraceTree::add(const Trace& trace) {
    if (trace.kind == Trace::Kind::settled) return print();
    const auto cause = line_of_.find(trace.cause);
    const std::size_t parent = cause == line_of_.end() ? 0 : cause->second;
    std::string text = words_for(trace, stand_ins_);
    // Each constant makes all that it leads to blank once more.
    if (lines_[parent].is_start_up && !trace.payload && trace.node) text.clear();
    if (lines_.size() > most_lines_a_call) {
        left_out_ += text.empty() ? 0 : 1;
        return;
    }
    line_of_[trace.id] = text.empty() ? parent : lines_.size();
    if (text.empty()) return;
    if (parent == 0) text = fmt::format("{} s: {}", Payload(trace.seconds).text(), text);
    if (trace.place.line != 0) text += "   # " + file_and_line(trace.place);
    lines_[parent].effects.push_back(lines_.size());
    lines_.push_back({printable(text), {}, trace.kind == Trace::Kind::start_up});
}

void TraceTree::print() {
    std::vector<std::pair<std::size_t, std::size_t>> unprinted{{0, 0}};
    while (!unprinted.empty()) {
        const auto [number, depth] = unprinted.back();
        unprinted.pop_back();
        const Line& line = lines_[number];
        if (number != 0)
            out_ << std::string(2 * std::min(depth - 1, deepest_indent), ' ') << line.text << '\n';
        for (std::size_t at = line.effects.size(); at-- > 0;)
            unprinted.emplace_back(line.effects[at], depth + 1);
    }
    if (left_out_ != 0) out_ << "... and " << counted(left_out_, "more line") << '\n';
    out_ << std::exchange(below_, {}).view();
    lines_.assign(1, {});
    line_of_.clear();
    left_out_ = 0;
}

}  // namespace lw::cli
