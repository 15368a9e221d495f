#include "moves_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report.hpp"
#include "suggestion.hpp"
#include "syntax_errors.hpp"
#include "tokens.hpp"

namespace lw::detail {
namespace {

struct LineForm {
    std::string_view keyword;
    MovesLine::Kind kind;
    std::string_view example;
};

constexpr std::array line_forms{
    LineForm{"room", MovesLine::Kind::room, "`room hall`, or `room \"great hall\"`"},
    LineForm{"exit", MovesLine::Kind::exit, "`exit tower takes 2.5 if @Gate::open`"},
    LineForm{"move", MovesLine::Kind::move, "`move emit @Lever.pulled takes 1 if @Power.value`"},
    LineForm{"enter", MovesLine::Kind::enter, "`enter emit @Zone.entered @Player`"},
    LineForm{"goal", MovesLine::Kind::goal, "`goal room == \"tower\"`"},
    LineForm{"never", MovesLine::Kind::never, "`never @Keys.value < 0`"},
};

/// Splits a line at its spaces, but not inside quotes. It leaves out a comment.
std::vector<Span> pieces_of(std::string_view text, Span line) {
    std::vector<Span> pieces;
    const auto from = [&](std::size_t at) { return text.substr(at, line.end - at); };
    for (std::size_t at = line.begin; (at += scan_gap(from(at))) < line.end;) {
        const std::size_t begin = at;
        while (at < line.end && scan_gap(from(at)) == 0)
            at += std::max<std::size_t>(scan_quoted(from(at)), 1);
        pieces.push_back(Span::at(begin, at - begin));
    }
    return pieces;
}

class MovesLineReader {
public:
    MovesLineReader(const std::shared_ptr<const SourceFile>& file,
                    std::span<const Function> functions, const Limits& limits, Report& report)
        : file_(file), functions_(functions), limits_(limits), report_(report) {}

    /// Nothing if it has errors.
    std::optional<MovesLine> read(std::span<const Span> pieces) {
        const std::size_t errors_before = report_.errors();
        rest_ = pieces;
        MovesLine line;
        line.span = {pieces.front().begin, end_ = pieces.back().end};
        if (!read_keyword(line)) return std::nullopt;
        using Kind = MovesLine::Kind;
        if (line.kind == Kind::room || line.kind == Kind::exit) read_room(line);
        if (line.kind == Kind::move || line.kind == Kind::enter) read_move(line);
        const bool has_options = line.kind == Kind::exit || line.kind == Kind::move;
        if (has_options && accept("takes")) read_seconds(line);
        if (report_.errors() != errors_before) return std::nullopt;
        if (line.kind >= Kind::goal || (has_options && accept("if"))) read_condition(line);
        if (!rest_.empty())
            refuse(has_options ? "`takes`, `if` or the end of the line" : "the end of the line");
        return report_.errors() == errors_before ? std::optional(std::move(line)) : std::nullopt;
    }

private:
    bool read_keyword(MovesLine& line) {
        Suggestion suggestion(next());
        for (const LineForm& form : line_forms) {
            suggestion.consider(form.keyword);
            if (!accept(form.keyword)) continue;
            hint_ = fmt::format("write it like {}", form.example);
            line.kind = form.kind;
            return true;
        }
        const bool is_step = next() == "emit" || next() == "send";
        hint_ = suggestion ? did_you_mean(suggestion.best()) : "";
        if (is_step) hint_ = "put `move` in front of it";
        refuse("`room`, `exit`, `move`, `enter`, `goal` or `never`");
        return false;
    }

    void read_room(MovesLine& line) {
        if (rest_.empty() || std::max(scan_word(next()), scan_quoted(next())) != next().size())
            return refuse("a room's name");
        line.room = take();
    }

    void read_move(MovesLine& line) {
        const auto option = std::ranges::find_if(rest_, [&](Span piece) {
            return piece.in(file_->text()) == "takes" || starts_with_word(piece, "if");
        });
        if (option == rest_.begin()) return refuse("a step");
        line.step = read_step(*file_, {rest_.front().begin, (option - 1)->end}, report_);
        rest_ = {option, rest_.end()};
    }

    void read_seconds(MovesLine& line) {
        if (rest_.empty()) return refuse("a number of seconds");
        line.seconds = take();
    }

    void read_condition(MovesLine& line) {
        // A bracket may follow its keyword with no space.
        const std::uint32_t begin =
            after_keyword_ +
            static_cast<std::uint32_t>(scan_gap(Span{after_keyword_, end_}.in(file_->text())));
        rest_ = {};
        if (begin == end_) return refuse("a condition");
        ScriptText written{std::string(Span{begin, end_}.in(file_->text())), SourceMap(file_)};
        written.map.align(0, begin);
        SyntaxTree tree = parse_condition(written, functions_, limits_, report_);
        line.condition = {std::move(written), std::move(tree)};
    }

    [[nodiscard]] std::string_view next() const {
        return rest_.empty() ? "" : rest_.front().in(file_->text());
    }

    Step::Word take() {
        Step::Word word{token_text(next()), rest_.front()};
        rest_ = rest_.subspan(1);
        return word;
    }

    [[nodiscard]] bool starts_with_word(Span piece, std::string_view word) const {
        const std::string_view text = piece.in(file_->text());
        return text.substr(0, text.find('(')) == word;
    }

    bool accept(std::string_view keyword) {
        const bool leads_condition = keyword == "if" || keyword == "goal" || keyword == "never";
        if (rest_.empty() ||
            !(leads_condition ? starts_with_word(rest_.front(), keyword) : next() == keyword))
            return false;
        after_keyword_ = Span::at(take().span.begin, keyword.size()).end;
        return true;
    }

    void refuse(std::string_view expected) {
        const Where where{file_.get(), rest_.empty() ? Span::at(end_) : rest_.front()};
        if (starts_with_stray_character(next()))
            return void(report_stray_character(next(), where, report_));
        const std::string instead = rest_.empty() ? "the line ends" : "found " + ticked(next());
        report_.add(code::bad_move, where, fmt::format("expected {}, but {}", expected, instead))
            .hint(hint_);
    }

    const std::shared_ptr<const SourceFile>& file_;
    std::span<const Function> functions_;
    const Limits& limits_;
    Report& report_;
    std::span<const Span> rest_;
    std::uint32_t end_ = 0;
    std::uint32_t after_keyword_ = 0;
    std::string hint_;
};

}  // namespace

std::vector<MovesLine> read_moves(const std::shared_ptr<const SourceFile>& file,
                                  std::span<const Function> functions, const Limits& limits,
                                  Report& report) {
    std::vector<MovesLine> lines;
    MovesLineReader reader(file, functions, limits, report);
    const std::string_view text = file->text();
    for (std::size_t at = 0; at < text.size() && !report.has_enough_errors();) {
        const std::size_t end = std::min(text.find('\n', at), text.size());
        const std::vector<Span> pieces = pieces_of(text, Span::at(at, end - at));
        at = end + 1;
        if (pieces.empty()) continue;
        if (auto line = reader.read(pieces)) lines.push_back(*std::move(line));
    }
    return lines;
}

}  // namespace lw::detail
