// The names and channels in playthroughs and moves files.

#include <levelwire/spelling.hpp>

#include "documents.hpp"
#include "file_names.hpp"
#include "moves_reader.hpp"
#include "project.hpp"

namespace lw::cli {

class Documents::StepChecker {
public:
    StepChecker(Documents& documents, bool is_of_moves)
        : in_(documents),
          all_(documents.analysed()),
          code_(is_of_moves ? detail::code::unknown_in_move : detail::code::unknown_in_step) {}

    std::vector<Diagnostic> run(const std::string& path) && {
        unread_.emplace_back(path, detail::Where());
        while (!unread_.empty()) {
            const auto [next, named_at] = unread_.back();
            unread_.pop_back();
            if (read_.insert(in_.files_.real_path(next)).second) read(next, named_at);
        }
        for (const Use& use : uses_) resolve(use);
        return report_.take();
    }

private:
    using Step = detail::Step;

    struct Use {
        const detail::SourceFile* file;
        Step::Word name;
        Step::Word channel = {};
        bool is_input = false;
    };

    void read(const std::string& path, detail::Where named_at) {
        const auto file = in_.files_.open(path, named_at, report_);
        if (file == nullptr) return;
        in_.note(in_.step_files_.emplace_back(file).get());
        if (!has_extension(path, {moves_extension})) {
            for (const Step& step : read_playthrough(*file, report_)) add(*file, step);
            return;
        }
        for (const detail::MovesLine& line :
             read_moves(file, functions(in_.functions_), in_.options_.limits, report_)) {
            if (line.kind == detail::MovesLine::Kind::room)
                in_.rooms_.push_back({file.get(), line.room.span});
            if (line.step) add(*file, *line.step);
            if (line.condition) add(*file, *line.condition);
        }
    }

    void add(const detail::SourceFile& file, const Step& step) {
        const Step::Subject& first = step.subjects.front();
        const std::string path = detail::resolve_path(file.name(), first.payload.text);
        if (step.kind == Step::Kind::include)
            unread_.emplace_back(path, detail::Where{&file, first.payload.span});
        const bool brings_level = step.kind == Step::Kind::load ||
                                  (step.kind == Step::Kind::reload && !first.payload.text.empty());
        has_other_names_ |= step.kind == Step::Kind::restore ||
                            (brings_level && !in_.sources_.contains(full_path(path)));
        if (step.kind == Step::Kind::spawn) spawned_.insert(first.component.text);
        for (const Step::Subject& subject : step.subjects) {
            if (subject.payload_is_name) uses_.push_back({&file, subject.payload});
            if (step.kind != Step::Kind::spawn && !subject.component.text.empty())
                uses_.push_back({&file, subject.component, subject.channel, subject.is_input});
        }
    }

    void add(const detail::SourceFile& file, const detail::MovesLine::Condition& condition) {
        using Kind = detail::SyntaxNode::Kind;
        const auto word_of = [&](const detail::SyntaxNode& node) {
            return Step::Word{detail::token_text(node.token.in(condition.written.text)),
                              condition.written.map.where(node.token).span};
        };
        std::map<std::uint32_t, std::size_t> uses_by_node;
        for (std::uint32_t at = 0; at < condition.tree.size(); ++at) {
            const detail::SyntaxNode& node = condition.tree[at];
            if (node.kind == Kind::name) {
                uses_by_node[at] = uses_.size();
                uses_.push_back({&file, word_of(node)});
            }
            if (node.kind != Kind::source || !uses_by_node.contains(node.operands[0]) ||
                condition.tree[node.operands[1]].kind != Kind::constant)
                continue;
            Use& use = uses_[uses_by_node[node.operands[0]]];
            use.channel = word_of(condition.tree[node.operands[1]]);
            use.is_input = node.token.in(condition.written.text) != ".";
        }
    }

    void resolve(const Use& use) {
        const std::string& name = use.name.text;
        StepLink link{{use.file, use.name.span}, all_.find(name, 0)};
        if (link.part == nullptr) {
            if (has_other_names_ || spawned_.contains(name.substr(0, name.find('/'))) ||
                all_.may_come(name, nullptr))
                return;
            return report_unknown_name(
                name, nullptr, true,
                report_.add(code_, link.name,
                            "there is no component " + detail::ticked(spell_name(name))),
                all_);
        }
        if (!use.channel.text.empty()) {
            const auto direction =
                use.is_input ? detail::Direction::input : detail::Direction::output;
            link.channel_place = {use.file, use.channel.span};
            link.channel = link.part->find(direction, use.channel.text, true);
            if (link.channel == nullptr && !has_other_names_ && !spawned_.contains(name))
                report_unknown_channel(*link.part, direction, use.channel.text, code_,
                                       link.channel_place, report_);
        }
        in_.step_links_.push_back(link);
    }

    Documents& in_;
    analysis::Analysis& all_;
    detail::Code code_;
    detail::Report report_;
    std::vector<std::pair<std::string, detail::Where>> unread_;
    std::set<std::string> read_;
    std::vector<Use> uses_;
    std::set<std::string> spawned_;
    bool has_other_names_ = false;  ///< From a level or a save that has not been analysed.
};

void Documents::add_test(const std::string& path) {
    add(StepChecker(*this, has_extension(path, {moves_extension})).run(path));
}

}  // namespace lw::cli
