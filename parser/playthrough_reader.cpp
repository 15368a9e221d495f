#include "playthrough_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "characters.hpp"
#include "report.hpp"
#include "suggestion.hpp"
#include "syntax_errors.hpp"
#include "tokens.hpp"

namespace lw::detail {
namespace {

struct Form {
    std::string_view verb;
    Step::Kind kind;
    std::string_view example;
};

constexpr std::array forms{
    Form{"emit", Step::Kind::emit,
         "`emit @Button.state 1`, or `emit @S.r 0.5, @S.g \"a b\"` for one wave"},
    Form{"send", Step::Kind::send, "`send @Score::add 10`, or `send @Sign::text \"two words\"`"},
    Form{"destroy", Step::Kind::destroy, "`destroy @Boss`"},
    Form{"reset", Step::Kind::reset, "`reset @Room`"},
    Form{"wait", Step::Kind::wait, "`wait 2.5`"},
    Form{"load", Step::Kind::load, "`load cave.level.xml`, or `load \"ice cave.level.xml\"`"},
    Form{"unload", Step::Kind::unload, "`unload cave.level.xml`"},
    Form{"stream_out", Step::Kind::stream_out, "`stream_out cave.level.xml`"},
    Form{"spawn", Step::Kind::spawn,
         "`spawn timer @Fuse, duration 3`, or `spawn instance, prefab Wasp`"},
    Form{"tick", Step::Kind::tick, "`tick 0.02`, or `tick 0.02 50` for fifty"},
    Form{"state", Step::Kind::state, "`state @Plate.pressed \"\"`"},
    Form{"rolled", Step::Kind::rolled, "`rolled @Dice 6`"},
    Form{"save", Step::Kind::save, "`save checkpoint.save`"},
    Form{"restore", Step::Kind::restore, "`restore checkpoint.save`"},
    Form{"reload", Step::Kind::reload, "`reload`, or `reload vault_2.level.xml`"},
    Form{"include", Step::Kind::include, "`include get_the_key.play`"},
    Form{"print", Step::Kind::print, "`print @Score.value`, or `print @Door::open`"},
    Form{"why", Step::Kind::why, "`why @Door::open`, or `why @Score.value`"},
    Form{"expect", Step::Kind::expect,
         "`expect @Door::open 1`, `expect @Score.value >= 10` or `expect quiet @Door::open`"},
};

/// A word, or a number with the signs and points that a word cannot have: `-1.5e-3`, `.5`.
std::size_t scan_bare_payload(std::string_view text) {
    const std::size_t number = std::min(text.find_first_not_of("+-.0123456789eE"), text.size());
    const bool has_digit = std::any_of(text.begin(), text.begin() + number, is_digit);
    return std::max(has_digit ? number : 0, scan_word(text));
}

bool takes_path(Step::Kind kind) {
    return (kind >= Step::Kind::load && kind <= Step::Kind::unload) ||
           (kind >= Step::Kind::save && kind <= Step::Kind::include);
}

/// Thrown once the line's fault is reported.
struct BadLine {};

class LineReader {
public:
    LineReader(const SourceFile& file, Span line, Report& report)
        : file_(file), report_(report), at_(line.begin), end_(line.end) {
        at_ += scan_gap(rest());
    }

    [[nodiscard]] bool at_end() const { return at_ == end_; }

    Step read() {
        const auto begin = static_cast<std::uint32_t>(at_);
        Step step;
        read_anchor(step);
        const Span verb = Span::at(at_, scan_word(rest()));
        step.kind = read_verb();
        if (step.anchor != Step::Anchor::none && step.kind > Step::Kind::unload) {
            report_.add(code::bad_step, {&file_, verb}, "this step cannot happen inside another");
            throw BadLine{};
        }
        if (step.kind == Step::Kind::expect && accept_word("quiet")) {
            step.kind = Step::Kind::expect_quiet;
        }
        do {
            step.subjects.push_back(step.kind == Step::Kind::spawn
                                        ? read_spawned(step.subjects.empty())
                                        : read_subject(step));
        } while ((step.kind == Step::Kind::emit || step.kind == Step::Kind::spawn) && accept(","));
        if (step.kind == Step::Kind::tick && !at_end()) step.ticks = read_count();
        if (!at_end()) refuse("the end of the line");
        step.span = {begin, last_.end};
        return step;
    }

private:
    static constexpr auto decimal_hint = "decimals are written with a point: `1.5`";

    void read_anchor(Step& step) {
        hint_ = "write it like `during 2 emit @Door.opened`, or `at 0.01 0 emit @Fuse.done`";
        if (accept_word("at")) {
            step.anchor = Step::Anchor::at;
            step.seconds = require(scan_bare_payload(rest()), "a number of seconds");
        } else if (accept_word("during")) {
            step.anchor = Step::Anchor::during;
        }
        if (step.anchor != Step::Anchor::none) step.moment = read_count();
    }

    std::size_t read_count() {
        std::uint32_t count = 0;
        const std::string_view word = rest().substr(0, scan_word(rest()));
        const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), count);
        if (fault != std::errc() || end != word.data() + word.size()) refuse("a count");
        take(word.size());
        return count;
    }

    Step::Subject read_spawned(bool is_first) {
        Step::Subject subject;
        subject.channel = require(std::max(scan_word(rest()), scan_quoted(rest())),
                                  is_first ? "a type" : "a property");
        if (!is_first) {
            read_payload(subject);
        } else if (scan_name(rest()) != 0) {
            subject.component = take(scan_name(rest()));
        }
        return subject;
    }

    Step::Kind read_verb() {
        Suggestion suggestion(rest().substr(0, scan_word(rest())));
        for (const Form& form : forms) {
            if (accept_word(form.verb)) {
                hint_ = fmt::format("write it like {}", form.example);
                return form.kind;
            }
            suggestion.consider(form.verb);
        }
        hint_ = suggestion ? did_you_mean(suggestion.best())
                           : "the steps are `emit`, `send`, `spawn`, `destroy`, `reset`, `wait`, "
                             "`load`, `stream_out`, `unload`, `save`, `restore`, `reload`, "
                             "`include`, `expect`, `print` and `why`";
        refuse("a step");
    }

    Step::Subject read_subject(Step& step) {
        const Step::Kind kind = step.kind;
        Step::Subject subject;
        if (kind == Step::Kind::wait || kind == Step::Kind::tick) {
            subject.payload = require(scan_bare_payload(rest()), "a number of seconds");
            if (rest().starts_with(',')) hint_ = decimal_hint;
            return subject;
        }
        if (kind == Step::Kind::reload && at_end()) return subject;
        if (takes_path(kind)) {
            subject.payload = read_path();
            return subject;
        }
        if (last_.in(file_.text()) == "," && !at_end() && is_digit(rest()[0])) hint_ = decimal_hint;
        subject.component = require(scan_name(rest()), "a component's name");
        if (kind == Step::Kind::destroy || kind == Step::Kind::reset) return subject;
        if (kind == Step::Kind::rolled) {
            const std::size_t side = read_count();
            subject.payload = {std::to_string(side), last_};
            return subject;
        }

        subject.is_input =
            kind != Step::Kind::emit && kind != Step::Kind::state && (accept("::") || accept("->"));
        if (!subject.is_input && kind == Step::Kind::send) refuse("`::` and an input");
        if (!subject.is_input && !accept(".")) refuse("`.` and an output");
        subject.channel = require(std::max(scan_word(rest()), scan_quoted(rest())), "a channel");
        if (kind == Step::Kind::expect) read_comparison(step);
        if (kind <= Step::Kind::expect) read_payload(subject);
        return subject;
    }

    void read_comparison(Step& step) {
        for (const std::string_view sign : {"==", "!=", "<=", ">=", "<", ">"}) {
            if (!accept(sign)) continue;
            step.comparison = sign;
            if (at_end()) refuse("a payload to compare with");
            return;
        }
    }

    void read_payload(Step::Subject& subject) {
        subject.payload_is_name = rest().starts_with('@');
        const auto size =
            std::max({scan_bare_payload(rest()), scan_quoted(rest()), scan_name(rest())});
        subject.has_payload = size != 0;
        subject.payload = size == 0 ? Step::Word{"1", last_} : take(size);
    }

    /// A `\` in it separates folders, so it escapes nothing, even in quotes.
    Step::Word read_path() {
        const bool is_quoted = rest().starts_with('"');
        const std::size_t end = is_quoted ? rest().find('"', 1) + 1
                                          : std::min(rest().find_first_of(" \t"), rest().size());
        if (end == 0 || starts_with_stray_quote()) refuse("a file's path");
        const std::string_view path = is_quoted ? rest().substr(1, end - 2) : rest().substr(0, end);
        return {std::string(path), take(end).span};
    }

    [[nodiscard]] bool starts_with_stray_quote() const {
        return is_curly_quote(first_character(rest()).code_point);
    }

    [[nodiscard]] std::string_view rest() const { return file_.text().substr(at_, end_ - at_); }

    Step::Word take(std::size_t size) {
        last_ = Span::at(at_, size);
        at_ += size;
        at_ += scan_gap(rest());
        return {token_text(last_.in(file_.text())), last_};
    }

    bool accept(std::string_view sign) {
        if (!rest().starts_with(sign)) return false;
        take(sign.size());
        return true;
    }

    bool accept_word(std::string_view word) {
        return scan_word(rest()) == word.size() && accept(word);
    }

    Step::Word require(std::size_t size, std::string_view expected) {
        if (size == 0) refuse(expected);
        return take(size);
    }

    [[noreturn]] void refuse(std::string_view expected) {
        const std::string_view found = rest().substr(0, rest().find_first_of(" \t"));
        const Where where{&file_, at_end() ? Span::at(last_.end) : Span::at(at_, found.size())};
        if (starts_with_stray_character(rest())) {
            report_stray_character(rest(), where, report_);
        } else {
            const auto instead = at_end() ? "the line ends" : "found " + ticked(found);
            report_
                .add(code::bad_step, where, fmt::format("expected {}, but {}", expected, instead))
                .hint(hint_);
        }
        throw BadLine{};
    }

    const SourceFile& file_;
    Report& report_;
    std::size_t at_;
    std::size_t end_;
    Span last_;
    std::string hint_;
};

}  // namespace

std::optional<Step> read_step(const SourceFile& file, Span line, Report& report) {
    LineReader reader(file, line, report);
    try {
        return reader.at_end() ? std::nullopt : std::optional(reader.read());
    } catch (const BadLine&) {
        return std::nullopt;
    }
}

std::vector<Step> read_playthrough(const SourceFile& file, Report& report) {
    std::vector<Step> steps;
    const std::string_view text = file.text();
    for (std::size_t at = 0; at < text.size() && !report.has_enough_errors();) {
        const std::size_t end = std::min(text.find('\n', at), text.size());
        if (auto step = read_step(file, Span::at(at, end - at), report))
            steps.push_back(*std::move(step));
        at = end + 1;
    }
    return steps;
}

}  // namespace lw::detail
