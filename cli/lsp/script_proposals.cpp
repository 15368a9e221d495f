// Completion in scripts, playthroughs and moves files, from the tokens of the cursor's line.

#include <levelwire/spelling.hpp>

#include "characters.hpp"
#include "proposals.hpp"

namespace lw::cli::language {
namespace {

using detail::Direction;

std::size_t scan_piece(std::string_view text) {
    for (const auto scan :
         {detail::scan_name, detail::scan_quoted, detail::scan_parameter, detail::scan_word}) {
        if (const std::size_t size = scan(text); size != 0) return size;
    }
    if (text.starts_with('"') || text.starts_with("@\"")) return text.size();
    if (text.starts_with('$')) return 1 + detail::scan_letters(text.substr(1));
    for (const std::string_view sign : {"::", "->", "<-", "==", "!=", "-&gt;", "&lt;-"}) {
        if (text.starts_with(sign)) return sign.size();
    }
    return detail::first_character(text).size;
}

class ScriptProposer {
public:
    explicit ScriptProposer(Proposals& proposals)
        : out_(proposals), at_(proposals.at), all_(proposals.all) {}

    void run() {
        if (!read_line()) return;
        const bool is_typing = !tokens_.empty() && ends_at_cursor_ && is_unfinished(tokens_.back());
        const std::string_view typed = is_typing ? tokens_.back() : "";
        if (is_typing) tokens_.pop_back();
        out_.begin(at_.offset - typed.size(),
                   typed.substr(std::min(typed.find_first_not_of("@$\""), typed.size())));
        if (typed.starts_with('@')) return out_.add_components(true);
        if (typed.starts_with('$')) return out_.add_parameters();
        if (const auto direction = direction_of(before(0))) return add_channels(*direction);
        add_words();
        if (typed.starts_with('"')) return add_payload_words();
        out_.cursor.in == Cursor::In::script ? add_values() : add_steps();
    }

private:
    /// False in a comment.
    bool read_line() {
        const std::size_t line_start = at_.text.substr(0, at_.offset).rfind('\n') + 1;
        std::string_view rest =
            at_.text.substr(0, at_.offset).substr(std::max(line_start, out_.cursor.start));
        while (true) {
            rest.remove_prefix(detail::scan_inline_space(rest));
            if (rest.empty()) return true;
            if (rest.starts_with('#') || rest.starts_with("//")) return false;
            tokens_.push_back(rest.substr(0, scan_piece(rest)));
            rest.remove_prefix(tokens_.back().size());
            ends_at_cursor_ = rest.empty();
        }
    }

    static bool is_unfinished(std::string_view token) {
        if (token.starts_with('$')) return !detail::is_parameter(token);
        if (token.starts_with('@') && !token.starts_with("@\"")) return true;
        if (token.starts_with('@')) token.remove_prefix(1);
        return token.starts_with('"') ? detail::scan_quoted(token) == 0
                                      : detail::scan_word(token) != 0;
    }

    /// Counted back from the last.
    [[nodiscard]] std::string_view before(std::size_t distance) const {
        return distance < tokens_.size() ? tokens_[tokens_.size() - 1 - distance] : "";
    }

    static std::optional<Direction> direction_of(std::string_view sign) {
        if (sign == "::" || sign == "->" || sign == "-&gt;") return Direction::input;
        return sign == "." ? std::optional(Direction::output) : std::nullopt;
    }

    [[nodiscard]] analysis::Part* part_of(std::string_view token) const {
        if (token.starts_with('@'))
            return all_.find(detail::token_text(token), out_.scope(), out_.level);
        if (token == "$THIS$") return out_.instance;
        // A parameter or a variable means what it did where the script has used it before.
        for (const analysis::Use& use : all_.uses) {
            if (use.instance != out_.instance || use.level != out_.level) continue;
            for (std::size_t term = 0; term < use.meanings.size(); ++term) {
                if (use.meanings[term].part != nullptr &&
                    use.terms().token(use.terms().all[term]) == token)
                    return use.meanings[term].part;
            }
        }
        if (!detail::is_parameter(token) || out_.scope() == nullptr) return nullptr;
        const auto number = out_.scope()->prefab->parameter_number(detail::parameter_name(token));
        return number ? all_.find(out_.scope()->arguments[*number].text, out_.level) : nullptr;
    }

    void add_channels(Direction direction) {
        analysis::Part* part = part_of(before(1));
        if (part == nullptr) return;
        // From inside, a prefab reads its inputs and sends to its outputs.
        const bool is_own = part == out_.instance;
        const Direction listed =
            is_own == (direction == Direction::input) ? Direction::output : Direction::input;
        add_channels_of(*part, listed, is_own ? direction : listed);
        if (is_own && direction == Direction::output) add_channels_of(*part, direction, direction);
        constexpr std::size_t most_members = 20;
        for (analysis::Part* member :
             std::span(part->members).first(std::min(part->members.size(), most_members)))
            add_channels_of(*member, direction, direction, direction == Direction::output);
        // A stand-in has them all, so those in use are the likely ones.
        for (const auto& [key, channel] : part->channels) {
            const bool is_typed =
                key.second == at_.text.substr(at_.offset - std::min(at_.offset, key.second.size()),
                                              key.second.size());
            if (key.first == direction && channel.is_made_up && !is_typed)
                out_.add(Proposals::Kind::channel, key.second, spell_channel(key.second));
        }
    }

    void add_channels_of(analysis::Part& part, Direction listed, Direction used,
                         bool only_events = false) {
        for (const std::string_view name : part.channel_names(listed)) {
            const analysis::Channel* channel = part.find(used, name, true);
            if (channel == nullptr ||
                (only_events && channel->sort.timing == analysis::Sort::Timing::state))
                continue;
            out_.add(Proposals::Kind::channel, name, spell_channel(name),
                     [&] { return describe(*channel); });
        }
    }

    /// After `@Quest.state ==`, `@Quest::event <-`, or a step's channel.
    void add_words() {
        const std::string_view last = before(0);
        const std::size_t skipped =
            last == "==" || last == "!=" || last == "<-" || last == "&lt;-" ? 1 : 0;
        const auto direction = direction_of(before(skipped + 1));
        if (!direction || (skipped == 0 && out_.cursor.in == Cursor::In::script)) return;
        analysis::Part* part = part_of(before(skipped + 2));
        const analysis::Channel* channel =
            part != nullptr ? part->find(*direction, detail::token_text(before(skipped)), true)
                            : nullptr;
        if (channel == nullptr) return;
        const analysis::Words* words =
            *direction == Direction::input ? channel->understood : channel->sort.words;
        if (words == nullptr) return;
        for (const std::string& word : *words)
            out_.add(Proposals::Kind::word, word, spell_text(word));
    }

    /// For quoted text further on in a pipe, as in `@Quest::event <- on(@Mira.pressed, "`.
    void add_payload_words() {
        if (before(0) == "==" || before(0) == "!=") return;
        while (!tokens_.empty() && before(0) != "<-" && before(0) != "&lt;-") tokens_.pop_back();
        add_words();
    }

    /// The variables are taken from the text, since the latest may not have been analysed.
    void add_values() {
        const std::string_view above = at_.text.substr(0, at_.offset).substr(out_.cursor.start);
        for (auto sign = above.find('='); sign != std::string_view::npos;
             sign = above.find('=', sign + 1)) {
            if (above.substr(sign).starts_with("==") || sign == 0 ||
                std::string_view("=<>!;").find(above[sign - 1]) != std::string_view::npos)
                continue;
            const std::string_view head =
                above.substr(0, above.find_last_not_of(" \t", sign - 1) + 1);
            const std::string_view name = head.substr(head.find_last_of(" \t\n;") + 1);
            if (!name.empty() && detail::scan_word(name) == name.size())
                out_.add(Proposals::Kind::variable, name, name);
        }
        add_functions();
    }

    void add_functions() {
        for (const detail::Function& function : functions(all_.in.files.functions())) {
            out_.add(Proposals::Kind::function, function.name, function.name,
                     [&] { return describe_function(function.name, all_.in.schema); });
        }
        add_keywords({"and", "or", "not"});
    }

    void add_steps() {
        const bool is_moves = out_.cursor.in == Cursor::In::moves;
        if (is_moves && tokens_.empty())
            return add_keywords({"room", "exit", "move", "enter", "goal", "never"});
        const bool starts_step =
            is_moves ? tokens_.size() == 1 && (before(0) == "move" || before(0) == "enter")
                     : tokens_.empty();
        if (starts_step) {
            add_keywords({"emit", "send", "spawn", "destroy", "reset", "wait", "load", "stream_out",
                          "unload", "include"});
        }
        if (starts_step && !is_moves)
            add_keywords({"expect", "print", "why", "tick", "save", "restore", "reload"});
        if (starts_step || !is_moves) return;
        const bool is_condition = tokens_.front() == "goal" || tokens_.front() == "never" ||
                                  std::ranges::count(tokens_, "if") != 0;
        is_condition ? add_functions() : add_keywords({"takes", "if"});
    }

    void add_keywords(std::initializer_list<std::string_view> words) {
        for (const std::string_view word : words) out_.add(Proposals::Kind::keyword, word, word);
    }

    Proposals& out_;
    const At& at_;
    analysis::Analysis& all_;
    std::vector<std::string_view> tokens_;
    bool ends_at_cursor_ = false;
};

}  // namespace

void propose_in_script(Proposals& proposals) { ScriptProposer(proposals).run(); }

}  // namespace lw::cli::language
