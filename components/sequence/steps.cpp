// From `steps="seconds event payload; ..."` to a list.

#include "steps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kit/messages.hpp"
#include "kit/words.hpp"

namespace lw::sequence {
namespace {

/// Each function that reads a part of a step returns what is wrong with it, or "".
class StepReader {
public:
    explicit StepReader(std::string_view text) : rest_(text) {}

    /// Moves to the next step. False if there is none.
    bool find_step() {
        while (is_at_end_of_step() && !rest_.empty()) rest_.remove_prefix(1);
        return !rest_.empty();
    }

    /// The step that is next, for a message. A `;` in quotes cuts it short.
    [[nodiscard]] std::string_view written() const { return rest_.substr(0, rest_.find(';')); }

    std::string read(Step& step) {
        std::string fault = read_time(step.time);
        if (fault.empty()) fault = read_event(step.event);
        if (fault.empty()) fault = read_payload(step.payload);
        if (!fault.empty() || is_at_end_of_step()) return fault;
        return "has too many words; put `;` between steps, and quotes around a payload with spaces";
    }

private:
    std::string_view take_word() { return kit::take_word(rest_, " \t\r\n;"); }

    bool is_at_end_of_step() {
        kit::skip_spaces(rest_);
        return rest_.empty() || rest_.front() == ';';
    }

    static bool is_quoted(std::string_view text) {
        return text.starts_with('"') || text.starts_with('\'');
    }

    std::string read_time(kit::Time& time) {
        const std::string_view word = take_word();
        const auto seconds = Payload(word).number();
        if (!seconds && word.find(',') != std::string_view::npos)
            return "has a comma in its time; write a point for decimals, like `1.5`";
        if (!seconds) return "must begin with its time in seconds, like `1.5 fade`";
        if (*seconds < 0) return "cannot have a negative time";
        time = kit::to_time(*seconds);
        return "";
    }

    std::string read_event(std::string& event) {
        event = take_word();
        // An empty name reads as the number 0.
        if (is_quoted(event) || Payload(event).number())
            return "needs the name of an event after its time, like `1.5 fade`";
        if (event == "running" || event == "done")
            return "needs another name, since every sequence has " + kit::ticked(event);
        return "";
    }

    std::string read_payload(std::string& payload) {
        if (is_at_end_of_step()) {
            payload = "1";
        } else if (is_quoted(rest_)) {
            return read_quoted(payload);
        } else {
            payload = take_word();
        }
        return "";
    }

    std::string read_quoted(std::string& payload) {
        constexpr std::string_view escapes = "\"'\\nt";
        constexpr std::string_view meanings = "\"'\\\n\t";
        const char quote = take_character();
        while (!rest_.empty()) {
            const char next = take_character();
            if (next == quote) return "";
            if (next == '\n' || next == '\r') {
                // The next line's indentation is no part of the text.
                kit::skip_spaces(rest_);
                payload += ' ';
            } else if (next != '\\' || rest_.empty()) {
                payload += next;
            } else if (const auto at = escapes.find(take_character()); at < escapes.size()) {
                payload += meanings[at];
            } else {
                return R"(has an unknown escape; there are `\"`, `\'`, `\\`, `\n` and `\t`)";
            }
        }
        return "has a quote that is never closed";
    }

    char take_character() {
        const char first = rest_.front();
        rest_.remove_prefix(1);
        return first;
    }

    std::string_view rest_;
};

}  // namespace

std::vector<Step> read_steps(std::string_view text, std::string& fault) {
    std::vector<Step> steps;
    for (StepReader reader(text); reader.find_step();) {
        const std::string_view written = reader.written();
        fault = reader.read(steps.emplace_back());
        if (fault.empty()) continue;
        fault = fmt::format("step {}, {}, {}", steps.size(), kit::ticked(written), fault);
        return {};
    }
    std::ranges::stable_sort(steps, {}, &Step::time);
    return steps;
}

}  // namespace lw::sequence
